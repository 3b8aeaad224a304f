import { FLAG, UNKNOWN } from '@kbqa/bayesian-bilstm/fused';
import { batchLoss, groupsOf, scoreMatrix } from '@kbqa/joint-scorer';
import { createRandom, deriveSeed } from '@kbqa/training';
import type { Input } from './encoding.js';
import type { Network } from './network.js';

export interface Example extends Input {
  /** The cells that are right. There is none when the question should be declined. */
  right: number[];
}

/** One pass of Algorithm 1 over a batch: encode, score, and send the loss's gradient back. */
export function trainingStep(
  network: Network,
  pathIds: readonly number[][],
  batch: readonly Example[],
  seed: number,
): number {
  const { kernels, settings, vocabulary, contextEncoder, pathEncoder } = network;
  const random = createRandom(seed);
  const [flag, unknown] = vocabulary.ids([FLAG, UNKNOWN]);
  const forget = (id: number): number => (id !== flag && random.next() < settings.wordDropout ? unknown : id);

  // Each distinct path of the batch is one column, and is encoded once.
  const paths = batch.flatMap(({ cells }) => cells.paths);
  const columns = groupsOf(paths);
  const columnIds: number[][] = [];
  paths.forEach((path, cell) => (columnIds[columns.of[cell]] = pathIds[path]));

  const rowIds: number[][] = [];
  let firstCell = 0;
  const questions = batch.map(({ contexts, cells, right }) => {
    const rows = cells.contexts.map((context) => rowIds.length + context);
    for (const context of contexts) rowIds.push(context.map(forget));
    const own = columns.of.slice(firstCell, (firstCell += rows.length));
    return { cells: { contexts: rows, entities: cells.entities, paths: own }, right };
  });

  const contextTape = contextEncoder.forward(rowIds, deriveSeed(seed, 'contexts'));
  const pathTape = pathEncoder.forward(columnIds, deriveSeed(seed, 'paths'));
  const bonusTape = network.bonuses(batch);
  const matrix = scoreMatrix(kernels, contextTape.vectors, pathTape.vectors, contextEncoder.size);
  const { loss, matrixGradient, bonusGradient } = batchLoss(questions, matrix, bonusTape.scores, settings);

  const gradients = matrix.backward(matrixGradient);
  bonusTape.backward(bonusGradient);
  pathTape.backward(gradients.paths);
  contextTape.backward(gradients.contexts);
  return loss;
}
