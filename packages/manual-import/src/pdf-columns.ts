import type { Run } from './pdf-page.js';

/** Text that is read from top to bottom. */
export interface Flow {
  pieces: Run[];
  /** Whether it stands to the right of another. */
  beside: boolean;
  /** Whether it is one of several columns. */
  narrow: boolean;
}

const MOST_GUTTERS_TRIED = 12;

/** Whether pieces look like the wrapped lines of paragraphs, and not like the cells of a table. */
function isProse(pieces: Run[]): boolean {
  const widest = pieces.reduce((most, { left, right }) => Math.max(most, right - left), 0);
  const full = pieces.filter(({ left, right, size }) => right - left > Math.max(0.75 * widest, 12 * size));
  return full.length >= 3 && full.length >= 0.4 * pieces.length;
}

function areColumns(left: Run[], right: Run[]): boolean {
  if (left.length < 2 || right.length < 2) return false;
  if (isProse(left) && isProse(right)) return true;
  // A table is drawn a row at a time, and columns one after the other.
  const onLeft = new Set(left);
  const drawn = [...left, ...right].sort((a, b) => a.order - b.order);
  const switches = drawn.filter((piece, at) => at > 0 && onLeft.has(piece) !== onLeft.has(drawn[at - 1]));
  const isText = (side: Run[]) => side.some(({ left, right, size }) => right - left > 8 * size);
  return switches.length <= 1 + drawn.length / 25 && isText(left) && isText(right);
}

/** Divides pieces, sorted from the top, into bands: one piece that crosses `x`, or the two sides of it. */
function bandsAt(pieces: Run[], x: number): Run[][][] {
  const bands: [Run[], Run[]][] = [[[], []]];
  for (const piece of pieces) {
    if (piece.left < x && piece.right > x) bands.push([[piece], []], [[], []]);
    else bands.at(-1)![piece.left < x ? 0 : 1].push(piece);
  }
  return bands.map(([left, right]) => (areColumns(left, right) ? [left, right] : [[...left, ...right]]));
}

/** Puts a page's text in reading order, column by column between whatever spans the columns. */
export function toFlows(pieces: Run[], { beside = false, narrow = false } = {}, depth = 0): Flow[] {
  const sorted = pieces.toSorted((a, b) => a.bottom - b.bottom);
  const edges = new Map<number, number>();
  for (const { left } of pieces) edges.set(Math.floor(left), (edges.get(Math.floor(left)) ?? 0) + 1);
  const gutters = [...edges].sort((a, b) => b[1] - a[1]).slice(0, depth < 3 ? MOST_GUTTERS_TRIED : 0);
  let best = { bands: [[sorted]], divided: 0 };
  for (const [edge] of gutters) {
    const bands = bandsAt(sorted, edge - 2);
    const divided = bands.filter((band) => band.length > 1).flat(2).length;
    if (divided > best.divided) best = { bands, divided };
  }
  const flows: Flow[] = [];
  let spanning: Flow | undefined;
  for (const [left, right] of best.bands) {
    if (right) {
      flows.push(...toFlows(left, { beside, narrow: true }, depth + 1));
      flows.push(...toFlows(right, { beside: true, narrow: true }, depth + 1));
      spanning = undefined;
    } else if (left.length > 0) {
      if (!spanning) flows.push((spanning = { pieces: [], beside, narrow }));
      for (const piece of left) spanning.pieces.push(piece);
    }
  }
  return flows;
}
