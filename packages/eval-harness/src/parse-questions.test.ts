import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseQuestions } from './index.js';

const cellsOf = async (text, options) =>
  (await parseQuestions(text, options)).map(({ subject, path, answers, question }) => [
    subject,
    path.join('>'),
    answers.join('+'),
    question,
  ]);
const quoted = (cell) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
const table = (rows, separator, write = quoted) =>
  rows.map((row) => row.map(write).join(separator)).join('\n');

const ROWS = [
  ['Emma', 'author', 'Austen', '"Emma" is by whom?'],
  ['Austen', '^author genre', 'Novel|Satire', 'what, in short, did austen write?'],
  ['', '', 'Herbert', 'who wrote "dune'],
  ['', '', '', 'is it raining?'],
];
const EXPECTED = ROWS.map(([subject, path, answers, question]) => [
  subject,
  path.replace(' ', '>'),
  answers.replace('|', '+'),
  question,
]);
const HEADER = ['Subject', 'PATH', 'Answer(s)', 'Question'];
const clean = table(ROWS, '\t', String);

describe('a table of labelled questions', () => {
  test.each(
    Object.entries({
      'as plain TSV, where quotes are text': clean,
      'as a spreadsheet saves TSV': table(ROWS, '\t'),
      'with every cell quoted': table(ROWS, '\t', (cell) => `"${cell.replaceAll('"', '""')}"`),
      'with commas': table(ROWS, ','),
      'with semicolons': table(ROWS, ';'),
      'with a BOM, CRLF and empty rows': `\uFEFF${clean.replaceAll('\n', '\r\n\t\t\t\r\n\r\n')}`,
      'with empty columns at the end': table(
        ROWS.map((row) => [...row, '', '']),
        ',',
      ),
      'under a title': `Book questions\n\n${clean}`,
      'under a title and a header': `Books, March;;;\n${table([HEADER, ...ROWS], ';')}`,
      'with columns in another order, and one more': table(
        [HEADER, ...ROWS].map((row) => ['note', ...row.toReversed()]),
        ',',
      ),
      'joined from two files with headers': table([HEADER, ROWS[0], HEADER, ...ROWS.slice(1)], '\t', String),
    }),
  )('reads the same %s', async (_, text) => {
    expect(await cellsOf(text, { file: 'questions.txt' })).toEqual(EXPECTED);
  });

  test('reads the same for any questions and any separator', async () => {
    const question = fc.stringMatching(/^[a-c][a-c ,;|"]*\?$/).filter((text) => !/[,;] +"/.test(text));
    await fc.assert(
      fc.asyncProperty(
        fc.array(question, { minLength: 1 }),
        fc.constantFrom('\t', ',', ';'),
        async (texts, separator) => {
          const rows = texts.map((text) => ['s', 'p', 'o', text]);
          expect(await cellsOf(table(rows, separator))).toEqual(rows);
        },
      ),
      { seed: 1 },
    );
  });

  test('says where each question stands', async () => {
    const questions = await parseQuestions(`Title\n\n${clean}`, { file: 'books.tsv' });
    expect(questions.map(({ source }) => source)).toEqual([3, 4, 5, 6].map((line) => `books.tsv:${line}`));
  });

  test('reads the original SimpleQuestions files', async () => {
    const line = 'www.freebase.com/m/0abc\twww.freebase.com/a/b/c\twww.freebase.com/m/0def\twhat is abc\n';
    expect(await cellsOf(line)).toEqual([['m.0abc', 'a/b/c', 'm.0def', 'what is abc']]);
  });

  test.each([
    ['unit price', 'unit price'],
    ['^made by unit price', '^made by>unit price'],
    ['made by whom', 'made>by whom'],
    ['not known', 'not>known'],
  ])('splits the path "%s" by the known predicates', async (path, steps) => {
    const kb = { predicates: ['unit', 'unit price', 'made', 'made by', 'by whom'].map((id) => ({ id })) };
    expect(await cellsOf(`s\t${path}\to\tq`, { kb })).toEqual([['s', steps, 'o', 'q']]);
  });
});

test.each([
  ['pairs.tsv', 'who wrote emma?\tAusten|Lady\nis it raining?\nhello'],
  ['pairs.txt', 'who wrote emma?,Austen|Lady\nis it raining?,\nhello,'],
  ['pairs.csv', 'who wrote emma?;Austen | Lady\nis it raining?;\nhello'],
  ['pairs.csv', 'answer,question\nAusten|Lady,who wrote emma?\n,is it raining?\n,hello'],
])('reads question and answer pairs from %s (%#)', async (file, text) => {
  expect(await cellsOf(text, { file })).toEqual([
    ['', '', 'Austen+Lady', 'who wrote emma?'],
    ['', '', '', 'is it raining?'],
    ['', '', '', 'hello'],
  ]);
});

describe('a plain list of questions to decline', () => {
  const list = [
    '"hello, you',
    'is it red, green, blue, or black?',
    'play "help"; then stop',
    'what is the time?',
    'why?',
  ];

  test.each([
    ['list.txt', list.join('\n')],
    ['list.csv', ['Question', ...list].map(quoted).join('\n')],
  ])('keeps its commas and quotes in %s', async (file, text) => {
    expect(await cellsOf(text, { file })).toEqual(list.map((question) => ['', '', '', question]));
  });

  test('may be one line with a comma', async () => {
    expect(await cellsOf('hello, how are you?')).toEqual([['', '', '', 'hello, how are you?']]);
  });
});

test.each([
  ['a short row', 's\tp\to\tq\ns\tp\to\tq\ns\tp\n', /^q\.txt:3: This row ends before its question/],
  ['a long row', 's,p,o,q\ns,p,o,q\ns,p,o,well, why\n', /^q\.txt:3: This row has 5 columns/],
  ['a subject alone', 's\tp\to\tq\ns\t\to\tq\n', /^q\.txt:2: .*a subject but no path/],
  ['a file of facts', 's\tp\to\n', /^q\.txt:1: This row has 3 columns/],
  ['an open quote', 's,p,o,q\ns,p,o,"q\n', /^q\.txt:2: A quote/],
  ['unknown headings', 'question,truth\nwho?,me\n', /^q\.txt:1: No column is called "answers"/],
  ['a header with no question', 'subject,path,text\ns,p,q\n', /^q\.txt:1: No column is called "question"/],
  [
    'tabs turned into spaces',
    'Emma    author    Austen    who wrote emma?\n',
    /^q\.txt:1: .*split by spaces/,
  ],
  ['columns that are not clear', 'who wrote emma,Austen\n'.repeat(5), /^q\.txt:1: .*split by commas/],
  ['JSON', '{"question": "who?"}\n', /^q\.txt:1: This is JSON/],
  ['an empty column of questions', 'question,answer\n,me\n', /^q\.txt: There are no questions/],
  ['an empty file', '\n', /^q\.txt: There are no questions/],
])('refuses %s, with the place', async (_, text, message) => {
  await expect(parseQuestions(text, { file: 'q.txt' })).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringMatching(message),
  });
});

test('keeps a quoted line break in TSV, but joins no rows at stray quotes', async () => {
  expect(await cellsOf('who?\ta\n"who\nelse?"\tb\n')).toEqual([
    ['', '', 'a', 'who?'],
    ['', '', 'b', 'who\nelse?'],
  ]);
  expect(await cellsOf('s\tp\to\t"who\ns\tp\to\tis 12"\n')).toHaveLength(2);
});

test('knows a table with single spaces for tabs by its subjects and predicates', async () => {
  const kb = { predicates: [{ id: 'author' }], entity: (id) => (id === 'Emma' ? 0 : undefined) };
  await expect(parseQuestions('Emma author Austen who wrote emma?', { kb })).rejects.toThrow(
    /:1: .*split by spaces/,
  );
  expect(await parseQuestions('which author is best?', { kb })).toHaveLength(1);
});
