import { isLoneLabel } from './notices.js';
import { toLines, type Line } from './pdf-lines.js';
import type { Run } from './pdf-page.js';

/** The share of a page's height, at its top and at its bottom, where running lines are looked for. */
const MARGIN = 0.14;
const PAGE_NUMBER = /^\W*(?:page\s*)?(?:(?:\w{1,2}[-–])?\d{1,4}|[ivx]{1,5})(?:\s*(?:of|\/)\s*\d{1,4})?\W*$/i;

interface PageText {
  number: number;
  height: number;
  pieces: Run[];
}

/** A line's text as it stands, and with each number in turn counted from the page's. */
function signatures(line: Line, page: number): string[] {
  const numbers = [...line.text.matchAll(/\d+/g)].map(([digits]) => Number(digits));
  const shape = line.text.replace(/\d+/g, '#');
  const atEnds = /^\d+ (?![.)])|\s\d+$/.test(line.text) && line.pieces.length > 1;
  const counted = /^step\b|^\d+[.)]/i.test(line.text) ? [] : numbers.slice(0, 8);
  return [line.text, ...counted.map((number) => `${atEnds ? '' : shape} ${number - page}`)].map(
    (text) => `${Math.round(line.bottom / 4)} ${text}`,
  );
}

/** Removes running headers, footers and page numbers from each page's pieces. */
export function dropRunningLines(pages: PageText[], bodySize: number): void {
  const pagesWith = new Map<string, Set<number>>();
  const inMargin = (run: Run, height: number) =>
    run.bottom < MARGIN * height || run.top > (1 - MARGIN) * height;
  const edges = pages.map(({ number, height, pieces }) => {
    const lines = toLines(pieces.filter((piece) => !(piece.artifact && inMargin(piece, height))));
    const ends = [lines.slice(0, 4), lines.slice(-4).reverse()];
    for (const line of new Set(ends.flat())) {
      for (const key of signatures(line, number))
        pagesWith.set(key, (pagesWith.get(key) ?? new Set()).add(number));
    }
    return ends;
  });
  pages.forEach((page, at) => {
    const repeats = (line: Line) =>
      signatures(line, page.number).some((key) => {
        const others = pagesWith.get(key)!;
        const near = [-2, -1, 1, 2].some((offset) => others.has(page.number + offset));
        return (
          near && (others.size >= 0.4 * pages.length || (others.size > 2 && line.size <= 1.05 * bodySize))
        );
      });
    const running = edges[at].flatMap((lines) => {
      const isRunning = (line: Line, depth: number) =>
        inMargin(line, page.height) &&
        !isLoneLabel(line.text) &&
        !/^(?:H\d|LI)$/.test(line.tag?.role ?? '') &&
        (repeats(line) || (depth === 0 && PAGE_NUMBER.test(line.text)));
      const firstOfBody = lines.findIndex((line, depth) => !isRunning(line, depth));
      return firstOfBody < 0 ? lines : lines.slice(0, firstOfBody);
    });
    page.pieces = page.pieces.filter(
      (piece) =>
        !(piece.artifact && inMargin(piece, page.height)) &&
        !running.some((line) => Math.abs(line.bottom - piece.bottom) < 0.5 * line.size),
    );
  });
}
