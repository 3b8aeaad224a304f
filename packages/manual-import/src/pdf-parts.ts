import { usefulAltText } from './captions.js';
import { cleanText } from './clean-text.js';
import { gridParts, type Cell } from './grid-table.js';
import type { Part } from './part.js';
import { findHeadings, type Bookmark } from './pdf-headings.js';
import { isText, layOut, rightmost, textOfLines, type Area, type TextArea } from './pdf-layout.js';
import { toLines, toPieces } from './pdf-lines.js';
import type { Page, Run } from './pdf-page.js';
import { toParagraphs, type Typography } from './pdf-paragraphs.js';
import type { RunGrid } from './pdf-ruled-tables.js';

/** Where a link leads. `top` is in points from the top of the page. */
export interface Target {
  page: number;
  top: number;
}

// These stand on a line of their own, above the title that they belong to.
const CHAPTER_NUMBER = /^(?:chapter|appendix|part) \w{1,4}$/i;
const TABLE_NUMBER = /^table [\dIVX.-]{1,6}$/i;

const spell = (row: Run[][]): string => row.map((cell) => cell.map((run) => run.text).join('')).join('|');

/** Joins the halves of each table that a page or a column breaks, without its repeated header. */
function joinTables(areas: Area[]): Area[] {
  const joined: Area[] = [];
  let lastPage = 0;
  for (const area of areas) {
    const last = joined.at(-1);
    const turnsPage = area.page === lastPage + 1;
    lastPage = area.page;
    if (!(last && 'grid' in last && 'grid' in area && last.grid[0].length === area.grid[0].length)) {
      joined.push(area);
      continue;
    }
    const isBold = (row: Run[][]) => row.flat().every((run) => run.bold);
    const repeated = area.grid.findIndex((row, at) => spell(row) !== spell(last.grid[at] ?? []));
    const hasOwnHeader = isBold(area.grid[0]) && new Set(area.grid[0]).size > 1;
    if (repeated === 0 && (hasOwnHeader || !turnsPage)) joined.push(area);
    else last.grid.push(...area.grid.slice(Math.max(0, repeated)));
  }
  return joined;
}

function toCells(grid: RunGrid, body: Typography, linksOf: (runs: Run[]) => string[]): Cell[][] {
  const cells = new Map<Run[], Cell>();
  for (const runs of new Set(grid.flat())) {
    const lines = toLines(toPieces(runs));
    const texts = toParagraphs(lines, rightmost(lines), body).map((group) => textOfLines(group, body));
    const header = lines.length > 0 && lines.every((line) => line.bold);
    cells.set(runs, { text: texts.join('\n').replace(/^• ?/gm, '- '), header, links: linksOf(runs) });
  }
  return grid.map((row) => row.map((runs) => cells.get(runs)!));
}

function codeOf({ lines }: TextArea): string {
  const margin = Math.min(...lines.map((line) => line.left));
  return lines
    .map((line) => ' '.repeat(Math.round((line.left - margin) / (0.6 * line.size))) + line.text)
    .join('\n');
}

/** The parts of a PDF's pages. A link's target becomes an anchor such as "page-3-12". */
export function pdfParts(pages: Page[], outline: Bookmark[], targets: Map<unknown, Target>): Part[] {
  const { areas, body } = layOut(pages);
  const headings = findHeadings(areas, outline, body);
  const texts = areas.filter(isText);
  const firstOnPage = new Map(texts.map((area, at) => [area.page, at] as const).reverse());
  const anchors = new Map<Area, string>();
  const anchorOf = (destination: unknown): string[] => {
    const target = targets.get(destination);
    const first = target && firstOnPage.get(target.page);
    if (!target || first === undefined) return [];
    const onPage = texts.slice(first, first + 200).filter(({ page }) => page === target.page);
    const below = onPage.filter(({ lines }) => lines[0].bottom >= target.top - 2);
    const [nearest] = below.sort((a, b) => a.lines[0].bottom - b.lines[0].bottom);
    // Beside it, in another column, there may be the heading that is meant.
    const area = below.find((one) => headings.has(one) && one.lines[0].top < target.top + 40) ?? nearest;
    if (!area) return [];
    anchors.set(area, `page-${area.page}-${onPage.indexOf(area) + 1}`);
    return [`#${anchors.get(area)}`];
  };
  const linksOf = (runs: Run[]) => runs.flatMap((run) => run.destinations ?? []).flatMap(anchorOf);

  const partsOf = (area: Area): Part[] => {
    const { page } = area;
    if ('alt' in area) return [{ kind: 'figure', text: usefulAltText(cleanText(area.alt)), page }];
    if ('grid' in area) return gridParts(toCells(area.grid, body, linksOf), { page });
    const { lines, indent } = area;
    if (lines[0].tag?.role === 'TOCI') return [];
    const heading = headings.get(area);
    if (!heading && !body.fixedWidth && lines.every((line) => line.fixedWidth)) {
      return [{ kind: 'code', text: codeOf(area), page }];
    }
    const text = area.text.slice(heading?.length).trim();
    const parts: Part[] = text ? [{ kind: 'paragraph', text, page, indent, links: linksOf(lines) }] : [];
    if (!heading) return parts;
    const title = area.text.slice(0, heading.length).replace(text ? /[:.—]$/ : /:$/, '');
    return [{ kind: 'heading', level: heading.level, text: title, page }, ...parts];
  };
  const read = joinTables(areas).map((area) => ({ area, parts: partsOf(area) }));
  read.slice(1).forEach(({ parts: [part] }, at) => {
    const { area, parts } = read[at];
    if (!isText(area) || !part || !('text' in part)) return;
    const numbers = part.kind === 'heading' ? CHAPTER_NUMBER : part.kind === 'paragraph' && TABLE_NUMBER;
    if (!numbers || !numbers.test(area.text)) return;
    part.text = `${area.text} ${part.text}`;
    parts.length = 0;
  });
  return read.flatMap(({ area, parts }): Part[] =>
    anchors.has(area) ? [{ kind: 'anchor', name: anchors.get(area)! }, ...parts] : parts,
  );
}
