import { startsInLowerCase } from './clean-text.js';
import { hasLeader } from './contents.js';
import type { Line } from './pdf-lines.js';
import type { Box, Run } from './pdf-page.js';
import type { RunGrid } from './pdf-ruled-tables.js';

type Span = Pick<Box, 'left' | 'right'>;

/** In ems, between the baselines of a table's rows. */
const WIDEST_ROW_GAP = 3.5;

/** The stretches across the page that the pieces cover. */
function columnsOf(pieces: Span[]): Span[] {
  const columns: Span[] = [];
  for (const { left, right } of pieces.toSorted((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && left < last.right + 3) last.right = Math.max(last.right, right);
    else columns.push({ left, right });
  }
  return columns;
}

function toGrid(lines: Line[], columns: Span[], rules: Box[]): RunGrid {
  const ruledAbove = lines.map((line, at) =>
    rules.some(
      (rule) =>
        at > 0 && rule.top > lines[at - 1].bottom && rule.bottom < line.top && rule.right - rule.left > 30,
    ),
  );
  const ruledRows = ruledAbove.filter(Boolean).length > 1;
  const grid: RunGrid = [];
  lines.forEach((line, at) => {
    const columnOf = (piece: Run) => columns.findLastIndex(({ left }) => left <= piece.left);
    const close = at > 0 && line.bottom - lines[at - 1].bottom < 1.45 * line.size;
    const wraps = line.pieces.length === 1 || line.pieces.every((piece) => startsInLowerCase(piece.text));
    const goesOn =
      ruledRows || columnOf(line.pieces[0]) > 0 || (close && wraps && line.pieces.length < columns.length);
    if (at === 0 || ruledAbove[at] || !goesOn) grid.push(columns.map(() => []));
    for (const piece of line.pieces) grid.at(-1)![columnOf(piece)].push(piece);
  });
  return grid;
}

/** Finds a table that starts at a line, and whose columns are set apart by space alone. */
export function alignedTableAt(
  lines: Line[],
  start: number,
  rules: Box[],
): { grid: RunGrid; end: number } | undefined {
  const first = lines[start];
  if (first.pieces.length < 2 || hasLeader(first.text) || first.tag?.role[0] === 'H') return undefined;
  let columns = columnsOf(first.pieces);
  let end = start + 1;
  for (let at = end; at < lines.length && at < end + 8; at++) {
    const line = lines[at];
    const gap = (line.bottom - lines[at - 1].bottom) / line.size;
    const wider = columnsOf([...columns, ...line.pieces]);
    if (gap > WIDEST_ROW_GAP || wider.length < columns.length || line.size > 1.15 * first.size) break;
    if (hasLeader(line.text)) break;
    columns = wider;
    if (line.pieces.length > 1 || (at === end && gap < 1.6 && line.left >= columns[1].left)) end = at + 1;
  }
  const rows = lines.slice(start, end);
  const divided = rows.filter((line) => line.pieces.length > 1).length;
  const hasHeader = first.bold && !rows.at(-1)!.bold && !startsInLowerCase(rows.at(-1)!.text);
  if (divided < (hasHeader ? 2 : 3) || rows.every((line) => line.fixedWidth)) return undefined;
  const grid = toGrid(rows, columnsOf(rows.flatMap((line) => line.pieces)), rules);
  // Numbers beside sentences are steps, and are left to be read as lines.
  const places = grid.flat();
  // The labels of a drawing seldom line up well enough to fill a grid.
  if (places.filter((cell) => cell.length > 0).length < 0.6 * places.length) return undefined;
  const isNumbered = columns.length === 2 && grid.every(([cell]) => /^\d{1,2}$/.test(cell[0]?.text ?? ''));
  if (!isNumbered || !rows.some((line) => line.text.endsWith('.'))) return { grid, end };
  for (const line of rows)
    line.text = line.pieces.length > 1 ? line.text.replace(/^\d+(?= )/, '$&.') : line.text;
  return undefined;
}
