import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { cleanText } from './clean-text.js';
import type { ParseOptions } from './parse-documents.js';
import type { Reading } from './part.js';
import type { Bookmark } from './pdf-headings.js';
import { readPage, type Page, type Pdf } from './pdf-page.js';
import { pdfParts, type Target } from './pdf-parts.js';
import { Refusal } from './refusal.js';

const MAX_PAGES = 10_000;
/** What programs write where the author gave no title. */
const NO_TITLE = /^(?:untitled|about:blank|microsoft word\b)|\.\w{2,5}$/i;

type OutlineItem = Awaited<ReturnType<Pdf['getOutline']>>[number];

/** PDF.js needs this to load fonts, and Node.js 20 lacks it. */
function provideTransfer(): void {
  if ('transferToFixedLength' in ArrayBuffer.prototype) return;
  Object.defineProperty(ArrayBuffer.prototype, 'transferToFixedLength', {
    configurable: true,
    writable: true,
    value(this: ArrayBuffer, length = this.byteLength) {
      const copy = new Uint8Array(length);
      copy.set(new Uint8Array(this, 0, Math.min(length, this.byteLength)));
      return copy.buffer;
    },
  });
}

async function open(bytes: Uint8Array): Promise<Pdf> {
  provideTransfer();
  try {
    // PDF.js takes the bytes for its own, so it gets a copy. It decodes no picture, as none is small enough.
    const options = { verbosity: 0, maxImageSize: 0, disableFontFace: true, useSystemFonts: false };
    return await getDocumentProxy(new Uint8Array(bytes), options);
  } catch (cause) {
    const locked = (cause as Error).name === 'PasswordException';
    const message = locked
      ? 'This PDF is encrypted. Save a copy with no password.'
      : 'This is not a whole PDF file. Download or export it again.';
    throw new Refusal(message, { cause });
  }
}

/** A destination that leads nowhere is common, and is no reason to refuse a file. */
async function locate(pdf: Pdf, destination: unknown): Promise<Target | undefined> {
  try {
    const explicit = typeof destination === 'string' ? await pdf.getDestination(destination) : destination;
    const [reference, fit, ...place] = explicit as [
      { num: number; gen: number } | number,
      { name: string },
      ...number[],
    ];
    const page = 1 + (typeof reference === 'number' ? reference : await pdf.getPageIndex(reference));
    const y = fit.name === 'XYZ' ? place[1] : fit.name.endsWith('H') ? place[0] : undefined;
    return { page, top: typeof y === 'number' ? (await pdf.getPage(page)).view[3] - y : 0 };
  } catch {
    return undefined;
  }
}

async function readOutline(pdf: Pdf, items: OutlineItem[] | null, level = 1): Promise<Bookmark[]> {
  const bookmarks: Bookmark[] = [];
  for (const item of items ?? []) {
    const target = await locate(pdf, item.dest);
    if (target) bookmarks.push({ title: cleanText(item.title), level, page: target.page });
    if (level < 10) bookmarks.push(...(await readOutline(pdf, item.items as OutlineItem[], level + 1)));
  }
  return bookmarks;
}

/** Such as "Pages 2-4, 9 are". */
function namePages(numbers: number[]): string {
  const ranges = numbers.map((number, at) => {
    if (numbers[at - 1] !== number - 1) return `, ${number}`;
    return numbers[at + 1] === number + 1 ? '' : `-${number}`;
  });
  return numbers.length > 1 ? `Pages ${ranges.join('').slice(2)} are` : `Page ${numbers[0]} is`;
}

/** A scan may carry a few words, such as a stamp or a page number. */
const isScanned = ({ runs, pictureArea, height }: Page): boolean =>
  pictureArea > 0.35 * height * height && runs.reduce((sum, run) => sum + run.text.length, 0) < 20;

export async function readPdf(bytes: Uint8Array, { signal, onSkip }: ParseOptions): Promise<Reading> {
  const pdf = await open(bytes);
  try {
    if (pdf.numPages > MAX_PAGES)
      throw new Refusal(`This has over ${MAX_PAGES} pages, which is the limit. Split it.`);
    const { OPS } = await getResolvedPDFJS();
    const pages: Page[] = [];
    const broken: number[] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      // PDF.js never leaves the microtask queue, so nothing else could run, or raise the signal.
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
      await readPage(pdf, number, OPS).then(
        (page) => pages.push(page),
        () => broken.push(number),
      );
    }
    const numbersOf = (test: (page: Page) => boolean) => pages.filter(test).map((page) => page.number);
    const faults: [number[], string][] = [
      [
        numbersOf((page) => !page.garbled && isScanned(page)),
        'scanned, with no text to read. Add text with an OCR program.',
      ],
      [
        numbersOf((page) => page.garbled),
        'set in fonts that do not name their letters. Add text with an OCR program.',
      ],
      [broken, 'broken. Download or export the file again.'],
    ];
    const reasons = faults.flatMap(([numbers, fault]) =>
      numbers.length > 0 ? `${namePages(numbers)} ${fault}` : [],
    );
    if (reasons.length > 0 && pages.every((page) => page.runs.length === 0 || isScanned(page))) {
      throw new Refusal(reasons.join(' '));
    }
    for (const reason of reasons) onSkip?.(`${reason} The other pages were read.`);

    const targets = new Map<unknown, Target>();
    for (const destination of new Set(
      pages.flatMap(({ runs }) => runs.flatMap((run) => run.destinations ?? [])),
    )) {
      const target = await locate(pdf, destination);
      if (target) targets.set(destination, target);
    }
    const outline = await readOutline(pdf, await pdf.getOutline());
    const title = cleanText(((await pdf.getMetadata()).info as { Title?: string }).Title ?? '');
    return { title: NO_TITLE.test(title) ? undefined : title, parts: pdfParts(pages, outline, targets) };
  } finally {
    await pdf.destroy();
  }
}
