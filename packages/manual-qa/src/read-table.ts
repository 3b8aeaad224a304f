import { words } from '@kbqa/kb-index';
import type { Table } from '@kbqa/manual-import';
import { termsOf } from '@kbqa/passage-retrieval';
import { rowText } from './block-text.js';
import type { ShortAnswer, TableReader } from './readers.js';

const COMPARES =
  /^(?:total|sum|average|mean|most|least|fewest|more|less|fewer|than|all|best|worst|\p{L}{3,}est)$/u;
const NO_SUPERLATIVE = new Set([
  'request',
  'interest',
  'suggest',
  'manifest',
  'guest',
  'digest',
  'forest',
  'ingest',
]);

/** A table model picks some cell whatever it is asked. */
const LEAST_PROBABILITY = 0.5;

const compares = (word: string): boolean => COMPARES.test(word) && !NO_SUPERLATIVE.has(word);

/** Whether the answer depends on every row, so that no one row can show it. */
export function needsEveryRow(question: string, row: string): boolean {
  const inRow = new Set(words(row));
  return words(question).some((word) => compares(word) && !inRow.has(word));
}

export const withoutComparisons = (question: string): string =>
  words(question)
    .filter((word) => !compares(word))
    .join(' ');

/** Measures how much of a text the question has. */
function shareIn(question: string): (text: string) => number {
  const asked = new Set(termsOf(question));
  return (text) => {
    const terms = termsOf(text);
    return terms.filter((term) => asked.has(term)).length / (terms.length || 1);
  };
}

/** Whether the question spells out the row's first cell, which is where tables put a row's name. */
export const namesRow = (question: string, { rows }: Table, place: number): boolean =>
  shareIn(question)(rows.at(place)?.[0] ?? '') === 1;

/** The cell of a row under the one header that the question names, where another cell is what it asks about. */
export function cellFor(question: string, table: Table, place: number): ShortAnswer | undefined {
  const share = shareIn(question);
  const row = table.rows.at(place) ?? [];
  // "In mouse mode" names the header "Mode" only to pick the row.
  const picking = table.header.filter((_, column) => share(row[column] ?? '') > 0.5);
  const fits = row.map((cell, column) =>
    cell === '' || picking.includes(table.header[column]) ? 0 : share(table.header[column]),
  );
  const best = Math.max(...fits);
  const cells = new Set(row.filter((_, column) => fits[column] === best));
  if (best < 0.5 || cells.size > 1 || picking.length === 0) return undefined;
  return { text: [...cells][0], evidence: rowText(table, row), certainty: 1 };
}

export async function askTable(
  question: string,
  table: Table,
  reader: TableReader,
): Promise<ShortAnswer | undefined> {
  const { text, cells, probability, aggregation } = await reader.answer(question, table);
  // A model that cannot add up gives the cells that it would have added.
  const isUnsummed =
    aggregation === 'none' && cells.length > 1 && /\b(?:total|sum|average|mean|how many)\b/i.test(question);
  const rows = [...new Set(cells.map(([row]) => row))].map((row) => rowText(table, table.rows[row]));
  return text === '' || isUnsummed || probability < LEAST_PROBABILITY
    ? undefined
    : { text, evidence: rows.join('\n'), certainty: probability, readsWholeTable: true };
}
