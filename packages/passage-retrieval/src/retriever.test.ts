import { KbIndex, words } from '@kbqa/kb-index';
import { describe, expect, it, vi } from 'vitest';
import { Retriever } from './index.js';

const sections = [
  { id: 'clock', title: 'Clock', text: 'Hold Set to change the clock.' },
  { id: 'alarm', title: 'Alarm', text: 'Hold Bell to change the alarm.' },
  { id: 'pin', title: 'Forgotten PIN', text: 'A forgotten PIN cannot be recovered. See Factory reset.' },
  { id: 'reset', title: 'Care > 4.2 Factory reset', text: 'Hold both buttons for ten seconds.' },
  { id: 'tray', title: 'Care > Drip tray', text: 'Empty the drip tray weekly.' },
  { id: 'float', title: 'Care > Float', text: 'The red float shows the level.' },
];
const ids = (hits) => hits.map(({ section }) => section.id);

/** Each group of words is one direction. */
function encoderOf(groups, fingerprint = 'test') {
  const vectorOf = (text) =>
    Float32Array.from(groups, (group) => Number(words(text).some((word) => group.includes(word))));
  return { fingerprint, dimension: groups.length, embed: vi.fn(async (texts) => texts.map(vectorOf)) };
}
const GROUPS = [['alarm', 'wake'], ['clock', 'hour'], ['tray']];

describe('search', () => {
  it('finds by meaning what shares no word, and by word what the encoder does not know', async () => {
    const retriever = await Retriever.build(sections, { encoder: encoderOf(GROUPS) });
    expect(await retriever.search('wake me', { method: 'bm25' })).toEqual([]);
    expect(ids(await retriever.search('wake me', { limit: 1 }))).toEqual(['alarm']);
    expect(ids(await retriever.search('red float', { limit: 1 }))).toEqual(['float']);
  });

  it('embeds questions with one encoder and passages with the other', async () => {
    const [encoder, passageEncoder] = [
      encoderOf([['tick'], ['ring']], 'q'),
      encoderOf([['clock'], ['alarm']], 'p'),
    ];
    const retriever = await Retriever.build(sections, { encoder, passageEncoder });
    expect(ids(await retriever.search('ring', { method: 'dense', limit: 1 }))).toEqual(['alarm']);
    expect(encoder.embed.mock.calls).toEqual([[['ring'], 'question']]);
    await expect(Retriever.build(sections, { encoder, passageEncoder: encoderOf(GROUPS) })).rejects.toThrow(
      /2 and 3/,
    );
  });

  it('lets the reranker overrule a tie', async () => {
    const reranker = {
      score: async (_, passages) => passages.map((passage) => (passage.startsWith('Alarm') ? 2 : -2)),
    };
    expect(ids(await (await Retriever.build(sections)).search('change'))).toEqual(['clock', 'alarm']);
    expect(ids(await (await Retriever.build(sections, { reranker })).search('change'))).toEqual([
      'alarm',
      'clock',
    ]);
  });

  it('finds the one telling line of a passage that the reranker passes over', async () => {
    const keys = [
      { id: 'menu', title: 'Menu', text: 'The menu can pause, and pause again.' },
      { id: 'keys', title: 'Keys', text: 'F1: select\nP: pause\nF2: reset' },
    ];
    const score = async (_, texts) => texts.map((text) => (text === 'Keys: P: pause' ? 6 : 0));
    const [best] = await (await Retriever.build(keys, { reranker: { score } })).search('pause', { limit: 1 });
    expect([best.section.id, best.passages[0].relevance]).toEqual(['keys', 6]);
  });

  it('prefers the document that the question names, also after saving', async () => {
    const guides = ['kettle/guide.md', 'router/guide.md'].flatMap((document) =>
      ['Reset', 'Care'].map((title) => ({
        id: `${document}#${title}`,
        document,
        title,
        text: 'Hold the button.',
      })),
    );
    const built = await Retriever.build(guides);
    const hits = await built.search('reset the router');
    expect(ids(hits)).toEqual(['router/guide.md#Reset', 'kettle/guide.md#Reset']);
    expect(await (await Retriever.fromFiles(built.toFiles())).search('reset the router')).toEqual(hits);
  });

  it('gives passages of a section that lie far apart', async () => {
    const filler = 'Nothing of note stands here. '.repeat(60);
    const text = `The fuse is behind the lid. ${filler}A spare fuse is in the box.`;
    const [{ passages }] = await (await Retriever.build([{ id: 'long', text }])).search('fuse lid spare');
    const found = passages
      .slice(0, 2)
      .map((passage) => passage.text)
      .join(' ');
    expect(found).toMatch(/behind the lid/);
    expect(found).toMatch(/spare fuse/);
  });
});

describe('gather', () => {
  const gathered = async (question, all = sections) => (await Retriever.build(all)).gather(question);

  it.each([
    'How do I change the clock and the alarm?',
    'How do I change the clock, and can I change the alarm?',
  ])('finds each part of "%s"', async (question) =>
    expect((await gathered(question)).map(({ hits }) => ids(hits)[0])).toEqual(['clock', 'alarm']),
  );

  it('keeps together what one section covers', async () => {
    expect(await gathered('What are the red float and the level?')).toHaveLength(1);
  });

  it.each([
    ['See Factory reset.', ['reset']],
    ['Refer to the "factory reset" section.', ['reset']],
    ['Follow the steps in section 4.2 first.', ['reset']],
    ['See Care.', ['reset']],
    ['You can see Clock on the display.', []],
    ['See clock faces change.', []],
  ])('reads the reference in "%s"', async (text, expected) => {
    const [{ references }] = await gathered('lost code', [
      { id: 'lost', title: 'Lost code', text },
      ...sections,
    ]);
    expect(references.map(({ id }) => id)).toEqual(expected);
  });

  it('follows a link, and prefers a heading of the same document', async () => {
    const all = [
      { id: 'a1', document: 'a', title: 'Reset', text: 'Press A.' },
      {
        id: 'b1',
        document: 'b',
        title: 'Jam',
        text: 'See Reset. Or see here.',
        links: [{ text: 'Or see here.', to: 'b2' }],
      },
      { id: 'b2', document: 'b', title: 'Service', text: 'Call us.' },
      { id: 'b3', document: 'b', title: 'Reset', text: 'Press B.' },
    ];
    expect((await gathered('jam', all))[0].references.map(({ id }) => id)).toEqual(['b3', 'b2']);
  });
});

describe('a knowledge base', () => {
  const kb = KbIndex.from(
    [['p1', 'has part', 'float']],
    [
      ['p1', 'drip tray'],
      ['p1', 'spill basin'],
    ],
  );

  it("restates a question in the manual's names, and brings in related parts", async () => {
    expect(await (await Retriever.build(sections)).search('Where is the spill basin?')).toEqual([]);
    const [{ question, hits }] = await (
      await Retriever.build(sections, { kb })
    ).gather('Where is the spill basin?');
    expect(question).toBe('Where is the drip tray?');
    expect(ids(hits)).toEqual(['tray', 'float']);
  });
});

describe('saved files', () => {
  it('give the same hits, and only to the encoder that made them', async () => {
    const built = await Retriever.build(sections, { encoder: encoderOf(GROUPS) });
    const opened = await Retriever.fromFiles(built.toFiles(), { encoder: encoderOf(GROUPS) });
    expect(await opened.search('wake at this hour')).toEqual(await built.search('wake at this hour'));
    await expect(
      Retriever.fromFiles(built.toFiles(), { encoder: encoderOf(GROUPS, 'other') }),
    ).rejects.toThrow(/Index them again/);
  });

  it('spare the embedding of what has not changed', async () => {
    const previous = (await Retriever.build(sections, { encoder: encoderOf(GROUPS) })).toFiles();
    const changed = sections.with(0, { id: 'clock', title: 'Clock', text: 'Turn the dial.' }).reverse();
    const encoder = encoderOf(GROUPS);
    const again = await Retriever.build(changed, { encoder, previous });
    expect(encoder.embed.mock.calls.map(([texts]) => texts)).toEqual([['Clock: Turn the dial.']]);
    expect(again.toFiles()).toEqual((await Retriever.build(changed, { encoder })).toFiles());
    expect((await Retriever.build(changed, { encoder: encoderOf(GROUPS, 'other'), previous })).embedded).toBe(
      6,
    );
  });
});
