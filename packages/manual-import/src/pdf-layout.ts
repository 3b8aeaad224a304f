import { isCaption } from './captions.js';
import { cleanText, endsSentence, startsInLowerCase } from './clean-text.js';
import { hyphenJoiner } from './hyphens.js';
import { listMarker } from './list-marker.js';
import { alignedTableAt } from './pdf-aligned-tables.js';
import { toFlows, type Flow } from './pdf-columns.js';
import { commonest, toLines, toPieces, usualSize, withDrawnBullets, type Line } from './pdf-lines.js';
import { dropRunningLines } from './pdf-margins.js';
import type { Box, Page, Run } from './pdf-page.js';
import { differInSize, hadRoom, toParagraphs, type Typography } from './pdf-paragraphs.js';
import { findRuledTables, type RuledTable, type RunGrid } from './pdf-ruled-tables.js';

export interface TextArea {
  page: number;
  lines: Line[];
  text: string;
  /** From the left of its column, in ems. */
  indent: number;
}

interface TableArea {
  page: number;
  grid: RunGrid;
}

interface PictureArea {
  page: number;
  alt: string;
}

export type Area = TextArea | TableArea | PictureArea;

export const isText = (area: Area): area is TextArea => 'lines' in area;

export const textOfLines = (lines: Line[], { join }: Typography): string =>
  cleanText(lines.map((line) => line.text).reduce((text, line) => join(text, line)));

const leftmost = (boxes: Box[]): number => boxes.reduce((least, box) => Math.min(least, box.left), Infinity);
export const rightmost = (boxes: Box[]): number => boxes.reduce((most, box) => Math.max(most, box.right), 0);

function typographyOf(pieces: Run[]): Typography {
  const size = usualSize(pieces);
  const length = (piece: Run) => piece.text.length;
  const gaps = pieces.flatMap((piece, at) => {
    const gap = (piece.bottom - pieces[at - 1]?.bottom) / piece.size;
    return gap > 0.9 && gap < 2.6 && startsInLowerCase(piece.text) ? [Math.round(20 * gap) / 20] : [];
  });
  return {
    size,
    bold: commonest(pieces, (piece) => piece.bold, length) ?? false,
    fixedWidth: commonest(pieces, (piece) => piece.fixedWidth, length) ?? false,
    leading: commonest(gaps, (gap) => gap) ?? 1.2,
    join: hyphenJoiner(() => pieces.map((piece) => piece.text).join('\n')),
  };
}

/** A piece that holds a table's place while the page is put in order. */
function standIn({ left, right, top, grid }: RuledTable): Run {
  const [{ order }] = grid.flat(2);
  return { left, right, top, bottom: top, text: '', size: 0.01, bold: false, fixedWidth: false, order };
}

/** Adds a column's first paragraph to the one that it continues, past any footnotes, captions and tables. */
function resume(areas: Area[], next: TextArea, isFull: (line: Line) => boolean, body: Typography): boolean {
  const [line] = next.lines;
  const open = areas
    .slice(-8)
    .filter(isText)
    .findLast((area) => area.lines[0].size > 0.88 * line.size && !isCaption(area.text));
  const last = open?.lines.at(-1);
  if (!open || !last || endsSentence(open.text) || listMarker(next.text) || isCaption(next.text))
    return false;
  if (differInSize(last.size, line.size) || last.bold !== line.bold || last.fixedWidth !== line.fixedWidth)
    return false;
  if (!startsInLowerCase(next.text) && !(isFull(last) && last.text.length > 30)) return false;
  open.text = body.join(open.text, next.text);
  open.lines.push(...next.lines);
  return true;
}

/** Finds the paragraphs, tables and pictures of a document's pages, in reading order. */
export function layOut(pages: Page[]): { areas: Area[]; body: Typography } {
  const texts = pages.map((page) => {
    const { tables, rest } = findRuledTables(page);
    return { ...page, tables, pieces: withDrawnBullets(toPieces(rest), page.dots) };
  });
  const body = typographyOf(texts.flatMap(({ pieces }) => pieces));
  dropRunningLines(texts, body.size);
  // Facing pages may have different margins, and a page that holds only a list does not show its own.
  const margins = [0, 1].map((side) =>
    commonest(
      texts.filter((page) => page.number % 2 === side && page.pieces.length > 0),
      (page) => Math.round(leftmost(page.pieces)),
    ),
  );
  const areas: Area[] = [];
  const fullLines = new Set<Line>();

  for (const { number: page, pieces, tables, rules, lastPictures } of texts) {
    const grids = new Map(tables.map((table) => [standIn(table), table.grid]));
    const addFlow = (flow: Flow) => {
      const left = flow.beside ? leftmost(flow.pieces) : margins[page % 2]!;
      const right = rightmost(flow.narrow ? flow.pieces : pieces);
      let atTop = true;
      const addText = (lines: Line[]) => {
        for (const group of toParagraphs(lines, right, body)) {
          for (const alt of group.flatMap((line) => line.pictures ?? [])) areas.push({ page, alt });
          const indent = (leftmost(group) - left) / body.size;
          const area = { page, lines: group, text: textOfLines(group, body), indent };
          if (!hadRoom(group.at(-1)!, group[0], right)) fullLines.add(group.at(-1)!);
          if (!(atTop && resume(areas, area, (line) => fullLines.has(line), body))) areas.push(area);
          atTop &&= isCaption(area.text) || area.lines[0].size < 0.88 * body.size;
        }
      };
      const addLines = (lines: Line[]) => {
        let start = 0;
        for (let at = 0; at < lines.length; at++) {
          const table = alignedTableAt(lines, at, rules);
          if (!table) continue;
          addText(lines.slice(start, at));
          areas.push({ page, grid: table.grid });
          at = (start = table.end) - 1;
        }
        addText(lines.slice(start));
      };
      let waiting: Run[] = [];
      for (const piece of flow.pieces.sort((a, b) => a.bottom - b.bottom)) {
        const grid = grids.get(piece);
        if (!grid) waiting.push(piece);
        else {
          addLines(toLines(waiting));
          areas.push({ page, grid });
          waiting = [];
        }
      }
      addLines(toLines(waiting));
    };
    toFlows([...pieces, ...grids.keys()]).forEach(addFlow);
    for (const alt of lastPictures) areas.push({ page, alt });
  }
  return { areas, body };
}
