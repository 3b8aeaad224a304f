import { InputError } from '@kbqa/kb-index';
import { MaskedWords, train, type TrainOptions } from '@kbqa/text-encoder';
import type { FitResult, Random } from '@kbqa/training';
import type { FlatPiece } from './flatten.js';
import { sampleSizeOf } from './lessons.js';
import { inputOf } from './network.js';
import { prepareExamples } from './prepare-examples.js';
import { prepareQuery } from './query.js';
import { samplePiece } from './sample-piece.js';
import { checkCounts } from './settings.js';
import type { TableModel } from './table-model.js';
import type { Table } from './table.js';

export interface CaptionedTable {
  table: Table;
  /** A few words about the table, such as its caption or heading. They stand where a question would. */
  text?: string;
}

export interface TablePretrainOptions extends TrainOptions {
  /** The share of cells, and of the text's word pieces, that are masked. The default is 0.15. */
  maskedShare?: number;
  /** Each epoch draws this many rows of each table. The default is 8. */
  sampleRows?: number;
}

/** The tokens to mask. A cell is masked whole, so that only its row and column can tell what it held. */
export function chooseMasked(
  { lengths: [text, ...cells] }: FlatPiece,
  share: number,
  random: Random,
): number[] {
  const words = Array.from({ length: text - 2 }, (_, place) => [place + 1]);
  let end = text;
  const units = [...words, ...cells.map((length) => Array.from({ length }, () => end++))];
  return random
    .shuffle(units)
    .slice(0, Math.ceil(share * units.length))
    .flat();
}

/** Trains in place to fill in masked cells, which takes no questions. */
export async function pretrainTableModel(
  { network }: TableModel,
  tables: readonly CaptionedTable[],
  options: TablePretrainOptions = {},
): Promise<FitResult> {
  const { maskedShare = 0.15, sampleRows = 8, batchSize = 16, signal } = options;
  checkCounts({ sampleRows });
  if (!(maskedShare > 0 && maskedShare <= 1)) {
    throw new RangeError(`maskedShare must be above 0 and at most 1, but it is ${maskedShare}.`);
  }
  const limits = { window: network.window, sampleRows, sampleColumns: Infinity };
  const examples = await prepareExamples(
    network,
    tables,
    ({ table, text = '' }, sheet) => {
      if (table.rows.length * table.header.length === 0) throw new InputError('The table is empty.');
      const query = prepareQuery(text, sheet);
      const size = sampleSizeOf(query, limits);
      if (size.rows < 1) throw new InputError('The text and a row do not fit in maxTokens. Shorten either.');
      return { query, size };
    },
    signal,
  );

  const head = new MaskedWords(
    network.encoder,
    examples.flatMap(({ query: { question, sheet } }) =>
      [question, '', ...sheet.table.header, ...sheet.table.rows.flat()].flatMap(sheet.tokensOf),
    ),
  );
  try {
    return await train(network.encoder, {
      ...options,
      batchSize,
      examples,
      microBatchSize: 16,
      loss(batch, pass, random) {
        const [rows, originals]: number[][] = [[], []];
        let start = 0;
        const inputs = batch.map(({ query, size }) => {
          const [flat] = network.flatten(query, [samplePiece(query, [], size, random).piece]);
          for (const token of chooseMasked(flat, maskedShare, random)) {
            rows.push(start + token);
            originals.push(flat.ids[token]);
            flat.ids[token] = head.corrupt(flat.ids[token], random);
          }
          start += flat.ids.length;
          return inputOf(flat);
        });
        return head.loss(pass, pass.encode(inputs), rows, originals);
      },
    });
  } finally {
    head.dispose();
  }
}
