import { aggregate, type Aggregation } from './aggregation.js';
import type { Piece } from './flatten.js';
import { splitTable, type Window } from './pieces.js';
import type { Query } from './query.js';
import { relevantRows } from './relevant-rows.js';
import type { Selection } from './selection.js';
import { textAt, type Cell } from './table.js';

export interface TableAnswer {
  /** The cells' texts joined by commas, or the computed number. It is empty when the question is declined. */
  text: string;
  cells: Cell[];
  aggregation: Aggregation;
  /** The model's own, for this operator and exactly these cells. It is not calibrated. */
  probability: number;
  /** How many of the table's rows the model read. */
  rowsRead: number;
  /** Why the question is declined, or null. */
  reason: string | null;
}

/** Up to this many pieces, reading all of a table costs little more than trying an excerpt first. */
const FEW_PIECES = 2;

export const decline = (reason: string, rowsRead = 0, aggregation: Aggregation = 'none'): TableAnswer => ({
  text: '',
  cells: [],
  aggregation,
  probability: 0,
  rowsRead,
  reason,
});

/** Only a look-up is ever answered from some of the rows. Anything else reads them all, or is declined. */
export async function answerQuery(
  query: Query,
  { window, maxPieces }: { window: Window; maxPieces: number },
  read: (pieces: Piece[]) => Promise<Selection>,
): Promise<TableAnswer> {
  const { table } = query.sheet;
  const finish = ({ cells, aggregation, probability }: Selection, rowsRead: number): TableAnswer => {
    const texts = cells.map((cell) => textAt(table, cell));
    const result = aggregate(aggregation, texts);
    if ('reason' in result) return decline(result.reason, rowsRead, aggregation);
    return { text: result.text, cells, aggregation, probability, rowsRead, reason: null };
  };

  const whole = splitTable(query, window, maxPieces);
  const excerpt =
    'reason' in whole || whole.pieces.length > FEW_PIECES ? relevantRows(query, window) : undefined;
  const trial = excerpt && (await read([excerpt.piece]));
  if (
    trial?.aggregation === 'none' &&
    trial.probability > 0.5 &&
    excerpt?.settles(trial.cells.map(([row]) => row))
  ) {
    return finish(trial, excerpt.piece.rows.length);
  }
  if ('reason' in whole) return decline(whole.reason, excerpt?.piece.rows.length, trial?.aggregation);
  return finish(await read(whole.pieces), table.rows.length);
}
