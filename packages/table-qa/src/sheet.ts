import { rankColumn, type RankedColumn } from './ranks.js';
import { textAt, type Table } from './table.js';
import { termsOf } from './terms.js';

interface SheetColumn extends RankedColumn {
  headerTerms: string[];
  /** Row by row. */
  terms: string[][];
}

/** All that can be known of a table before a question is asked. Ranks are those of the whole table. */
export interface Sheet {
  table: Table;
  columns: SheetColumn[];
  tokensOf: (text: string) => number[];
}

export function prepareSheet(table: Table, tokenize: (text: string) => number[]): Sheet {
  const columns = table.header.map((name, column) => {
    const texts = table.rows.map((_, row) => textAt(table, [row, column]));
    return { ...rankColumn(texts), headerTerms: termsOf(name), terms: texts.map(termsOf) };
  });
  const known = new Map<string, number[]>();
  const tokensOf = (text: string): number[] => {
    const tokens = known.get(text) ?? tokenize(text);
    known.set(text, tokens);
    return tokens;
  };
  return { table, columns, tokensOf };
}
