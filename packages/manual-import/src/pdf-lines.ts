import { listMarker } from './list-marker.js';
import type { Box, Run } from './pdf-page.js';

/** In ems. A wider gap lies between columns or cells, and not between words. */
const WIDEST_SPACE = 0.95;
const WIDEST_MARKER_GAP = 4;

/** Runs that share a baseline, with the pieces that wide gaps divide them into. */
export interface Line extends Run {
  pieces: Run[];
}

export function commonest<Item, Value>(
  items: Iterable<Item>,
  valueOf: (item: Item) => Value,
  weightOf: (item: Item) => number = () => 1,
): Value | undefined {
  const weights = new Map<Value, number>();
  for (const item of items) weights.set(valueOf(item), (weights.get(valueOf(item)) ?? 0) + weightOf(item));
  return [...weights].sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const usualSize = (runs: Run[]): number =>
  commonest(
    runs,
    (run) => Math.round(2 * run.size) / 2,
    (run) => run.text.length,
  ) ?? 10;

const shareLine = (a: Run, b: Run): boolean => Math.abs(a.bottom - b.bottom) < 0.5 * Math.max(a.size, b.size);

function merge(runs: Run[]): Run {
  if (runs.length === 1) return runs[0];
  const main = runs.reduce((longest, run) => (run.text.length > longest.text.length ? run : longest));
  const worded = runs.filter((run) => /\p{L}/u.test(run.text));
  const isRaised = (run: Run) => /^\d+$/.test(run.text) && main.bottom - run.bottom > 0.25 * main.size;
  const text = runs.map((run, at) => {
    if (at === 0) return isRaised(run) ? `${run.text} ` : run.text;
    const before = runs[at - 1];
    const isInitial = /^\p{Lu}$/u.test(before.text) && before.size > 2 * run.size;
    const spaced = !isInitial && run.left - before.right > 0.14 * Math.min(run.size, before.size);

    return `${spaced ? ' ' : isRaised(run) ? '^' : ''}${run.text}`;
  });
  return {
    ...main,
    text: text.join(''),
    left: runs[0].left,
    right: runs.at(-1)!.right,
    // In small capitals, the true size is that of the initials.
    size: /\p{Ll}/u.test(main.text)
      ? main.size
      : worded.reduce((most, run) => Math.max(most, run.size), main.size),
    bold: worded.length > 0 && worded.every((run) => run.bold),
    fixedWidth: runs.every((run) => run.fixedWidth),
    pictures: runs.flatMap((run) => run.pictures ?? []),
    destinations: runs.flatMap((run) => run.destinations ?? []),
  };
}

/** Word's bullets are private characters, or an "o" in Courier. */
const isBulletGlyph = (run: Run): boolean =>
  /^\p{Co}$/u.test(run.text) || (run.text === 'o' && run.fixedWidth);

const isLoneMarker = (run: Run): boolean =>
  isBulletGlyph(run) ||
  listMarker(`${run.text} x`)?.rest === 'x' ||
  /^\d{1,2}(?:\.\d{1,2})+\.?$/.test(run.text);

/** Joins runs that are drawn one after the other and read as one stretch of text. */
export function toPieces(runs: Run[]): Run[] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const group = groups.at(-1) ?? [];
    const last = group.at(-1);
    // Text is sometimes drawn twice, for weight or a shadow.
    if (last?.text === run.text && shareLine(last, run) && Math.abs(last.left - run.left) < 0.15 * run.size)
      continue;
    const gap =
      last && shareLine(last, run) ? (run.left - last.right) / Math.max(run.size, last.size) : Infinity;
    const afterMarker = group.length === 1 && isLoneMarker(group[0]) && /\p{L}/u.test(run.text);
    if (afterMarker && gap < WIDEST_MARKER_GAP && isBulletGlyph(group[0]))
      group[0] = { ...group[0], text: '•' };
    const afterChapter = group.length === 1 && /^\d{1,2}$/.test(group[0].text) && group[0].bold && run.bold;
    const widest = afterMarker ? WIDEST_MARKER_GAP : afterChapter ? 1.3 * WIDEST_SPACE : WIDEST_SPACE;
    if (gap > -1 && gap < widest) group.push(run);
    else groups.push([run]);
  }
  return groups.map((group) => {
    const [first, second] = group;
    // A step's number often stands out by its font alone.
    const isStep = /^\d{1,2}$/.test(first.text) && /^\p{Lu}/u.test(second?.text ?? '') && !second.bold;
    const standsOut = isStep && (first.bold || first.size > 1.1 * second.size);
    return merge(standsOut ? [{ ...first, text: `${first.text}. ` }, ...group.slice(1)] : group);
  });
}

/** Writes a bullet before each piece that has one drawn beside it. */
export function withDrawnBullets(pieces: Run[], dots: Box[]): Run[] {
  if (dots.length > 500) return pieces;
  return pieces.map((piece) => {
    const dot = dots.find(
      ({ right, top, bottom }) =>
        right < piece.left &&
        piece.left - right < 1.6 * piece.size &&
        top >= piece.top &&
        bottom <= piece.bottom + 1,
    );
    return dot && !listMarker(piece.text) ? { ...piece, text: `• ${piece.text}`, left: dot.left } : piece;
  });
}

/** Sorts pieces into lines, from the top down. */
export function toLines(pieces: Run[]): Line[] {
  const rows: Run[][] = [];
  for (const piece of pieces.toSorted((a, b) => a.bottom - b.bottom)) {
    const row = rows.at(-1);
    if (row && shareLine(row[0], piece)) row.push(piece);
    else rows.push([piece]);
  }
  return rows.map((row) => {
    const joined = toPieces(row.sort((a, b) => a.left - b.left));
    return { ...merge(joined), pieces: joined };
  });
}
