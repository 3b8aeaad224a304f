import { InputError } from '@kbqa/kb-index';
import { yieldToEventLoop } from '@kbqa/training';
import type { Network } from './network.js';
import type { Sheet } from './sheet.js';
import { checkTable, type Table } from './table.js';

const EXAMPLES_BETWEEN_YIELDS = 100;

/** Prepares each example with its table's sheet, which examples of the same table object share. */
export async function prepareExamples<Example extends { table: Table }, Prepared>(
  network: Network,
  examples: readonly Example[],
  prepare: (example: Example, sheet: Sheet) => Prepared,
  signal?: AbortSignal,
): Promise<Prepared[]> {
  const sheets = new Map<Table, Sheet>();
  const prepared: Prepared[] = [];
  for (const [place, example] of examples.entries()) {
    signal?.throwIfAborted();
    try {
      if (!sheets.has(example.table)) checkTable(example.table);
      const sheet = sheets.get(example.table) ?? network.sheetOf(example.table);
      sheets.set(example.table, sheet);
      prepared.push(prepare(example, sheet));
    } catch (cause) {
      throw cause instanceof InputError
        ? new InputError(`examples[${place}]: ${cause.message}`, { cause })
        : cause;
    }
    if (prepared.length % EXAMPLES_BETWEEN_YIELDS === 0) await yieldToEventLoop();
  }
  return prepared;
}
