import { expect, it } from 'vitest';
import { parseDocuments } from './index.js';

const parse = (text: string) => parseDocuments('c.jsonl', Buffer.from(text));

it('gives a document for each record, under its id', async () => {
  const documents = await parse(
    '{"_id":7,"title":"Care","text":"Wipe it.\\nDry it."}\n\n{"id":"b","path":["A","B"],"text":"# B\\n## C\\nText"}\n{"id":"c","text":""}',
  );
  expect(documents[0]).toEqual({
    name: '7',
    title: 'Care',
    sections: [
      {
        id: '7',
        headings: ['Care'],
        blocks: [
          { kind: 'paragraph', text: 'Wipe it.' },
          { kind: 'paragraph', text: 'Dry it.' },
        ],
      },
    ],
  });
  expect(documents[1].sections).toMatchObject([
    { id: 'b', headings: ['A', 'B'] },
    { id: 'b', headings: ['A', 'B', 'C'] },
  ]);
  expect(documents[2].sections).toEqual([{ id: 'c', headings: [], blocks: [] }]);
});

it.each([
  ['{"id":"1","text":"b"}', 'The id "1" is already used on line 1.'],
  ['{"id":2', 'This is not JSON.'],
  ['null', 'This record needs an "id"'],
  ['{"id":2}', 'This record needs a "text"'],
])('names the line of %s', async (line, message) => {
  await expect(parse(`{"id":1,"text":"a"}\n\n${line}`)).rejects.toThrow(`c.jsonl:3: ${message}`);
});
