import type { Sheet } from './sheet.js';
import { termsOf } from './terms.js';

/** How much of a text the question repeats: nothing, a part or the whole. */
type Overlap = 0 | 1 | 2;

export interface Matches {
  /** With the place among the question's terms where each is first named, or Infinity. */
  headers: { overlap: Overlap; place: number }[];
  /** By column, then by row. */
  cells: Overlap[][];
  /** How well each row matches, as a share of the best row's score. */
  rows: number[];
}

export function findMatches(question: string, { table, columns }: Sheet): Matches {
  const asked = termsOf(question);
  const overlapOf = (terms: readonly string[]): Overlap => {
    const shared = terms.filter((term) => asked.includes(term)).length;
    return shared === 0 ? 0 : shared < terms.length ? 1 : 2;
  };
  const headers = columns.map(({ headerTerms }) => ({
    overlap: overlapOf(headerTerms),
    place: Math.min(...headerTerms.map((term) => asked.indexOf(term)).filter((place) => place >= 0)),
  }));
  const cells = columns.map(({ terms }) => terms.map(overlapOf));

  // A term counts for more in a cell that is quoted whole, under a header that is named, and when it is rare.
  const scores = table.rows.map(() => 0);
  for (const term of asked) {
    const strengths = scores.map(() => 0);
    columns.forEach(({ terms }, column) => {
      cells[column].forEach((overlap, row) => {
        if (overlap === 0 || !terms[row].includes(term)) return;
        strengths[row] = Math.max(strengths[row], overlap * (headers[column].overlap ? 2 : 1));
      });
    });
    const holders = strengths.filter((strength) => strength > 0).length;
    const rarity = Math.log((scores.length + 1) / (holders + 1));
    strengths.forEach((strength, row) => (scores[row] += strength * rarity));
  }
  const best = scores.reduce((a, b) => Math.max(a, b), 0);
  return { headers, cells, rows: scores.map((score) => (best > 0 ? score / best : 0)) };
}
