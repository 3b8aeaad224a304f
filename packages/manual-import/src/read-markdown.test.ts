import fc from 'fast-check';
import { expect, it } from 'vitest';
import { blocksOf, read } from '../fixtures/read.js';

it('keeps the title, headings, anchors and links, and drops escapes and contents', async () => {
  const text = `---\ntitle: "Kettle"\n---\n# Use<a name="use-it"></a>\n\nContents\n\n- [Reset](#reset)\n\nPress \\(gently\\) <key>\\. See [this](b.md#x), [that](https://example.com).\n\n## Reset {#again}`;
  expect(await read('a.md', text)).toEqual({
    name: 'a.md',
    title: 'Kettle',
    sections: [
      {
        id: 'a.md#use',
        headings: ['Use'],
        anchors: ['use', 'use-it'],
        blocks: [{ kind: 'paragraph', text: 'Press (gently) <key>. See this, that.', links: ['b.md#x'] }],
      },
      { id: 'a.md#reset', headings: ['Use', 'Reset'], anchors: ['reset', 'again'], blocks: [] },
    ],
  });
});

it('keeps steps whole across pictures, code and warnings', async () => {
  const text =
    '1. Open it.\n\n![The lid](a.png)\n\n1. Run:\n\n```\ngo\n```\n\n1. Wait.\n**Warning**  \nIt is hot.\n\n1. Pour.';
  expect(await blocksOf('a.md', text)).toEqual([
    { kind: 'list', ordered: true, items: ['Open it.', 'Run:\ngo', 'Wait.', 'Pour.'] },
    { kind: 'figure', text: 'The lid' },
    { kind: 'warning', text: 'Warning: It is hot.' },
  ]);
});

it('keeps two procedures apart', async () => {
  const blocks = await blocksOf('a.md', '1. A\n2. B\n\nTo undo it:\n\n1. C\n2. D');
  expect(blocks.map((block) => block.kind)).toEqual(['list', 'paragraph', 'list']);
});

it('makes a list of "Step 1" paragraphs', async () => {
  expect(
    await blocksOf('a.md', '# A\n**Step 1:** Fill it.\n\nUse cold water.\n\n**Step 2**\n\nBoil it.'),
  ).toEqual([{ kind: 'list', ordered: true, items: ['Fill it.\nUse cold water.', 'Boil it.'] }]);
});

it.each(['> [!CAUTION]\n> Hot.', '!!! caution\n\n    Hot.', ':::caution\nHot.\n:::', '> **Caution:** Hot.'])(
  'reads %j as a warning',
  async (text) => expect(await blocksOf('a.md', text)).toEqual([{ kind: 'warning', text: 'Caution: Hot.' }]),
);

it.each(['> [!NOTE]\n> Warm.', 'Warning lights show faults.', 'Important files are kept.'])(
  'reads %j as a paragraph',
  async (text) => expect(await blocksOf('a.md', text)).toMatchObject([{ kind: 'paragraph' }]),
);

it('loses no word and repeats no id, however blocks are mixed', async () => {
  const shapes = [
    '# W',
    '## Same\nW',
    'W',
    '- W',
    '1. W',
    '3. W',
    '   - W',
    '> W',
    'Step 2: W',
    'WARNING\n\nW',
    '```\nW\n```',
    '![W](a.png)',
    '| W | b |\n|-|-|\n| c | d |',
  ];
  await fc.assert(
    fc.asyncProperty(fc.array(fc.constantFrom(...shapes), { minLength: 1 }), async (chosen) => {
      const text = chosen.map((shape, at) => shape.replace(/\bW\b/, `Word${at}x`)).join('\n\n');
      const { sections } = await read('a.md', text);
      chosen.forEach((_, at) => expect(JSON.stringify(sections)).toContain(`Word${at}x`));
      expect(new Set(sections.map(({ id }) => id)).size).toBe(sections.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});

it('reads the same whether or not raw HTML sends the text through the HTML parser', async () => {
  const starts = [
    '',
    '',
    '# ',
    '- ',
    '1. ',
    '3. ',
    '   - ',
    '   ',
    '    ',
    '> ',
    '| ',
    '|-|-|',
    '---',
    '```',
  ];
  const words = [
    ...[
      'Lid ',
      'opens. ',
      '**Note**',
      '**Warning** ',
      '*hot*',
      '~~old~~',
      '`a<b`',
      '&amp; ',
      '\\.',
      '<key>',
      ' | ',
    ],
    ...['[See](<b c.md#é>)', '[![Icon](i.png)](#x)', '![The **lid**](a.png)', '<http://example.com>'],
    ...['<a name="here"></a>', '<a name="open">', '<b>', ' {#id}', '  '],
  ];
  const line = fc
    .tuple(fc.constantFrom(...starts), fc.array(fc.constantFrom(...words), { maxLength: 4 }))
    .map(([start, rest]) => start + rest.join(''));
  await fc.assert(
    fc.asyncProperty(fc.array(line), async (lines) => {
      const text = ['Start', '', ...lines].join('\n');
      expect(await read('a.md', text)).toEqual(await read('a.md', `<!-- -->\n\n${text}`));
    }),
    { seed: 1, numRuns: 500 },
  );
});

it('refuses emphasis that is nested past the limit', async () => {
  const stars = '*'.repeat(20_000);
  await expect(read('a.md', `${stars}a${stars}`)).rejects.toThrow(/nested over 500/);
});

it.each([
  ['<your-key>', '<your-key>'],
  ['<your key>\nThen save.', '<your key> Then save.'],
  ['<x-note>\nThen save.\n</x-note>', 'Then save.'],
  ['<section>\nThen save.', 'Then save.'],
])('tells a placeholder on a line of its own from an element: %j', async (line, text) => {
  const { sections } = await read('a.md', `Paste this.\n\n${line}`);
  expect(sections[0].blocks.map((block) => block.text)).toEqual(['Paste this.', text]);
});
