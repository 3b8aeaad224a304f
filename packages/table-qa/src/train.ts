import { InputError } from '@kbqa/kb-index';
import { train, type Pass, type TrainOptions } from '@kbqa/text-encoder';
import type { FitResult } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { planLesson, type Lesson } from './lessons.js';
import { questionLoss } from './losses.js';
import type { Network } from './network.js';
import { prepareExamples } from './prepare-examples.js';
import { prepareQuery } from './query.js';
import { poolScores } from './scores.js';
import { checkCounts } from './settings.js';
import { supervise } from './supervision.js';
import type { TableModel } from './table-model.js';
import { checkCells, type Cell, type Table } from './table.js';

/** A question with its `answers` or, where they are known, the `cells` that are its answer. */
export interface TableExample {
  question: string;
  table: Table;
  answers?: readonly string[];
  cells?: readonly Cell[];
  /** The cells of the answer before, for a follow-up question. */
  previous?: readonly Cell[];
}

export interface TableTrainOptions extends TrainOptions {
  /** A look-up is learned on this many rows, drawn anew for each epoch. The default is 8. */
  sampleRows?: number;
  /** And on this many columns. The default is all. */
  sampleColumns?: number;
  /** An answer that may be computed is skipped if its table takes more pieces than this. The default is 4. */
  maxPieces?: number;
}

export interface TableTrainResult extends FitResult {
  /** The examples that taught nothing, by their place in the list. */
  skipped: { example: number; reason: string }[];
}

/** Trains in place. The model gains COUNT, SUM and AVERAGE if some answer is a number that no cell holds. */
export async function trainTableModel(
  { network }: TableModel,
  examples: readonly TableExample[],
  options: TableTrainOptions = {},
): Promise<TableTrainResult> {
  const { sampleRows = 8, sampleColumns = Infinity, maxPieces = 4, batchSize = 16, signal } = options;
  checkCounts({ sampleRows, sampleColumns, maxPieces });
  const supervised = await prepareExamples(
    network,
    examples,
    ({ question, answers, cells, previous }, sheet) => {
      const query = prepareQuery(question, sheet, previous);
      if (cells) checkCells(sheet.table, cells);
      else if (!answers?.length) throw new InputError('Give the example its answers, or its cells.');
      return { query, ...(cells ? { cells: [...cells] } : supervise(query, answers ?? [])) };
    },
    signal,
  );
  const aggregates =
    network.aggregates || supervised.some(({ cells, scalar }) => cells.length === 0 && scalar !== undefined);

  const limits = { window: network.window, sampleRows, sampleColumns, maxPieces };
  const plans = supervised.map(({ query, cells, scalar }) =>
    planLesson(query, { cells, scalar: aggregates ? scalar : undefined }, limits),
  );
  const lessons = plans.filter((plan): plan is Lesson => !('reason' in plan));
  const skipped = plans.flatMap((plan, example) =>
    'reason' in plan ? { example, reason: plan.reason } : [],
  );
  if (lessons.length === 0) {
    throw new InputError(`There is no example to train on. ${skipped[0]?.reason ?? 'Give at least one.'}`);
  }

  network.addHeads(aggregates);
  const result = await train(network.encoder, {
    ...options,
    batchSize,
    examples: lessons,
    microBatchSize: 16,
    loss: (batch, pass, random) =>
      batchLoss(
        network,
        pass,
        batch.map((lesson) => lesson(random)),
      ),
  });
  return { ...result, skipped };
}

export function batchLoss(network: Network, pass: Pass, batch: readonly ReturnType<Lesson>[]): tf.Scalar {
  const { settings } = network;
  const flats = batch.flatMap(({ query, pieces }) => network.flatten(query, pieces));
  const logits = network.logits(pass, flats);
  const losses = batch.map(({ pieces, target }) => {
    const scores = poolScores(logits.splice(0, pieces.length), settings.allow_empty_column_selection);
    return questionLoss(scores, target, settings);
  });
  return tf.addN(losses);
}
