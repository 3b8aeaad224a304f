import { strToU8, zipSync } from 'fflate';
import { expect, it } from 'vitest';
import { blocksOf, headingsOf, read } from '../fixtures/read.js';

const part = (root: string, xml: string) =>
  strToU8(
    `<w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${xml}</w:${root}>`,
  );
const style = (id: string, name: string, properties = '') =>
  `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/><w:pPr>${properties}</w:pPr></w:style>`;
const list = (id: number) => `<w:num w:numId="${id}"><w:abstractNumId w:val="0"/></w:num>`;
const docx = (...body: string[]) =>
  zipSync({
    'word/document.xml': part('document', `<w:body>${body.join('')}</w:body>`),
    'word/styles.xml': part(
      'styles',
      style('K', 'Kapitel', '<w:outlineLvl w:val="0"/>') + style('H', 'heading 2') + style('T', 'toc 1'),
    ),
    'word/numbering.xml': part(
      'numbering',
      `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>${list(1)}${list(2)}`,
    ),
  });
const paragraph = (text: string, properties = '', font = '') =>
  `<w:p><w:pPr>${properties}</w:pPr><w:r><w:rPr>${font}</w:rPr><w:t>${text}</w:t></w:r></w:p>`;
const styled = (text: string, id: string) => paragraph(text, `<w:pStyle w:val="${id}"/>`);
const step = (text: string, id: number) =>
  paragraph(text, `<w:numPr><w:ilvl w:val="0"/><w:numId w:val="${id}"/></w:numPr>`);

it('takes headings from styles, and drops the contents', async () => {
  const file = docx(
    styled('Care 1', 'T'),
    styled('Care', 'K'),
    styled('Cleaning', 'H'),
    paragraph('Wipe it.'),
  );
  expect(await headingsOf('a.docx', file)).toEqual(['Care', 'Care > Cleaning']);
});

it('falls back on bold lines', async () => {
  expect(await headingsOf('a.docx', docx(paragraph('Care', '', '<w:b/>'), paragraph('Wipe it.')))).toEqual([
    'Care',
  ]);
});

it('tells a continued list from a new one', async () => {
  const file = docx(
    step('Open.', 1),
    paragraph('It clicks.'),
    step('Fill.', 1),
    paragraph('Or:'),
    step('Buy.', 2),
  );
  expect(await blocksOf('a.docx', file)).toEqual([
    { kind: 'list', ordered: true, items: ['Open.\nIt clicks.', 'Fill.'] },
    { kind: 'paragraph', text: 'Or:' },
    { kind: 'list', ordered: true, items: ['Buy.'] },
  ]);
});

it('keeps the number in a caption, and knows code by its font', async () => {
  const caption =
    '<w:p><w:r><w:t>Figure </w:t></w:r><w:fldSimple w:instr="SEQ"><w:r><w:t>2</w:t></w:r></w:fldSimple><w:r><w:t>: Lid</w:t></w:r></w:p>';
  const file = docx(caption, paragraph('Type:'), paragraph('go', '', '<w:rFonts w:ascii="Consolas"/>'));
  expect(await blocksOf('a.docx', file)).toMatchObject([
    { kind: 'figure', text: 'Figure 2: Lid' },
    {},
    { kind: 'code', text: 'go' },
  ]);
});

it('names the cause when it cannot read a file', async () => {
  const huge = zipSync({ 'word/document.xml': new Uint8Array(51 << 20) }, { level: 0 });
  await expect(read('a.docx', huge)).rejects.toThrow('unpacks to over 50 MB');
  await expect(read('a.docx', docx().slice(0, 99))).rejects.toThrow('not a whole DOCX');
  await expect(read('a.docx', Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0))).rejects.toThrow('encrypted');
});
