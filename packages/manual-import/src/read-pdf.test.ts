import { PDFDocument, PDFHexString, rgb, StandardFonts, type PDFPage } from 'pdf-lib';
import { expect, it } from 'vitest';
import { blocksOf, headingsOf, read } from '../fixtures/read.js';
import { parseDocuments } from './index.js';

type Text = [text: string, x: number, top: number, size?: number, bold?: boolean];

async function pdf(pages: Text[][], draw?: (page: PDFPage, at: number) => unknown) {
  const document = await PDFDocument.create();
  const plain = await document.embedFont(StandardFonts.Helvetica);
  const heavy = await document.embedFont(StandardFonts.HelveticaBold);
  for (const [at, texts] of pages.entries()) {
    const page = document.addPage([600, 800]);
    for (const [text, x, top, size = 10, bold] of texts) {
      page.drawText(text, { x, y: 800 - top, size, font: bold ? heavy : plain });
    }
    await draw?.(page, at);
  }
  return document.save();
}

const PROSE = 'The kettle switches itself off as soon as the water boils.';
const row = (top: number, cells: string[], bold = false) =>
  cells.map((text, at): Text => [text, 55 + 100 * at, top, 10, bold]);

it('ranks headings by size and weight', async () => {
  const file = await pdf([
    [
      ['Care', 50, 150, 18],
      ['Cleaning', 50, 180, 14],
      [PROSE, 50, 200],
      ['The lid', 50, 230, 10, true],
      [PROSE, 50, 245],
      ['Storing', 50, 280, 14],
      [PROSE, 50, 300],
    ],
  ]);
  expect(await headingsOf('a.pdf', file)).toEqual([
    'Care',
    'Care > Cleaning',
    'Care > Cleaning > The lid',
    'Care > Storing',
  ]);
});

it('takes a heading in plain type from the outline', async () => {
  const file = await pdf(
    [
      [
        ['A. Care', 50, 150],
        [PROSE, 50, 170],
      ],
    ],
    ({ doc: { context, catalog }, ref }) => {
      const First = context.register(
        context.obj({ Title: PDFHexString.fromText('Care'), Dest: [ref, 'Fit'] }),
      );
      catalog.set(context.obj('Outlines'), context.obj({ First }));
    },
  );
  expect(await headingsOf('a.pdf', file)).toEqual(['A. Care']);
});

it('keeps steps whole across pages and warnings, without the running lines', async () => {
  const margins = (page: number): Text[] => [
    ['Kettle guide', 50, 30],
    [`Page ${page}`, 280, 780],
  ];
  const file = await pdf([
    [...margins(1), ['1. Fill it.', 50, 650], ['2. Put the kettle on its base and press the but-', 50, 664]],
    [...margins(2), ['ton down.', 62, 130], ['CAUTION: It gets hot.', 50, 150], ['3. Pour.', 50, 170]],
  ]);
  expect(await blocksOf('a.pdf', file)).toEqual([
    {
      kind: 'list',
      ordered: true,
      items: ['Fill it.', 'Put the kettle on its base and press the button down.', 'Pour.'],
      page: 1,
    },
    { kind: 'warning', text: 'CAUTION: It gets hot.', page: 2 },
  ]);
});

it('reads two columns in order, even if they are drawn a line at a time', async () => {
  const line = (at: number) => `words that fill up line number ${at} of the text`;
  const texts = [0, 1, 2, 3].flatMap((at): Text[] => [
    [line(at), 50, 200 + 12 * at],
    [line(at + 4), 310, 200 + 12 * at],
  ]);
  expect(await blocksOf('a.pdf', await pdf([texts]))).toMatchObject([
    { text: [0, 1, 2, 3, 4, 5, 6, 7].map(line).join(' ') },
  ]);
});

it('joins a ruled table across pages, and repeats its merged cells', async () => {
  const header = row(214, ['Light', 'Meaning'], true);
  const pages = [
    [...header, ...row(234, ['Red', 'Hot'])],
    [...header, ...row(234, ['Unused'])],
  ];
  const file = await pdf(pages, (page, at) => {
    const cell = (x: number, y: number, width: number) =>
      page.drawRectangle({ x, y, width, height: 20, borderWidth: 1, borderColor: rgb(0, 0, 0) });
    for (const x of [50, 150]) cell(x, 580, 100);
    if (at === 0) for (const x of [50, 150]) cell(x, 560, 100);
    else cell(50, 560, 200);
  });
  expect(await blocksOf('a.pdf', file)).toEqual([
    {
      kind: 'table',
      header: ['Light', 'Meaning'],
      rows: [
        ['Red', 'Hot'],
        ['Unused', 'Unused'],
      ],
      page: 1,
    },
  ]);
});

it('reads a table that has no lines', async () => {
  const file = await pdf([
    [
      ...row(200, ['Light', 'Meaning'], true),
      ...row(215, ['Red', 'Too hot to']),
      ['touch', 155, 227],
      ...row(242, ['Blue', 'Cold']),
    ],
  ]);
  expect(await blocksOf('a.pdf', file)).toMatchObject([
    {
      header: ['Light', 'Meaning'],
      rows: [
        ['Red', 'Too hot to touch'],
        ['Blue', 'Cold'],
      ],
    },
  ]);
});

it('names scanned pages, and reads the others', async () => {
  const dot =
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
  const scan = async (page: PDFPage) =>
    page.drawImage(await page.doc.embedPng(dot), { width: 600, height: 800 });
  const reasons: string[] = [];
  const file = await pdf(
    [[[PROSE, 50, 200]], [], [], []],
    (page, at) => (at === 1 || at === 2) && scan(page),
  );
  const [{ sections }] = await parseDocuments('a.pdf', file, { onSkip: (reason) => reasons.push(reason) });
  expect(sections[0].blocks).toMatchObject([{ text: PROSE }]);
  expect(reasons).toEqual([expect.stringContaining('Pages 2-3 are scanned')]);
  await expect(read('a.pdf', await pdf([[]], scan))).rejects.toThrow('a.pdf: Page 1 is scanned');
});

it('names an encrypted or broken file', async () => {
  const locked = await pdf([[]], ({ doc: { context } }) => {
    const key = PDFHexString.of('ab'.repeat(32));
    context.trailerInfo.Encrypt = context.obj({ Filter: 'Standard', V: 1, R: 2, O: key, U: key, P: -4 });
    context.trailerInfo.ID = context.obj([key, key]);
  });
  await expect(read('a.pdf', locked)).rejects.toThrow('This PDF is encrypted.');
  await expect(read('a.pdf', '%PDF-1.7 and no more')).rejects.toThrow('not a whole PDF');
});
