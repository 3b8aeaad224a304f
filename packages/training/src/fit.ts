import { encodeCheckpoint, restoreCheckpoint } from './checkpoint.js';
import { yieldToEventLoop } from './event-loop.js';
import { checkOptions, fingerprintOf, type FitOptions } from './fit-options.js';
import { bestEpoch, epochsWithoutGain, type EpochRecord } from './history.js';
import { Optimiser } from './optimiser.js';
import { createRandom, deriveSeed } from './random.js';
import { copyWeights, type Weights } from './weights.js';

export interface FitResult {
  /** How many epochs were run, those before a resumed checkpoint included. */
  epochs: number;
  /** The epoch whose weights the parameters now hold, counted from 1. */
  bestEpoch: number;
  history: EpochRecord[];
}

const YIELD_MILLISECONDS = 50;

/** Trains the parameters in place. The same options give the same weights, whether resumed or not. */
export async function fit<Example>(options: FitOptions<Example>): Promise<FitResult> {
  checkOptions(options);
  const optimiser = new Optimiser(
    options.kernels,
    options.parameters,
    options.optimiser,
    options.epochs * batchesPerEpoch(options),
  );
  try {
    return await runEpochs(options, optimiser);
  } finally {
    optimiser.dispose();
  }
}

const batchesPerEpoch = <Example>({ examples, batchSize }: FitOptions<Example>): number =>
  Math.ceil(examples.length / batchSize);

async function runEpochs<Example>(options: FitOptions<Example>, optimiser: Optimiser): Promise<FitResult> {
  const { parameters, examples, epochs, validate, checkpoints, signal } = options;
  const { patience = Infinity, checkpointSeconds = 5 } = options;
  const best = validate ? parameters.map(roomForBest) : [];
  const state = [...parameters, ...optimiser.moments, ...best];
  const fingerprint = fingerprintOf(options);

  const saved = await checkpoints?.load();
  const history = saved ? await restoreCheckpoint(saved, fingerprint, state) : [];
  if (history.length > 0) {
    options.onWeightsChanged?.();
    checkpoints?.onResume?.(history.length);
  }

  let savedAt = performance.now();
  while (history.length < epochs && !(validate && epochsWithoutGain(history) >= patience)) {
    const epoch = history.length + 1;
    const report = (seen: number, loss: number) =>
      options.onProgress?.({
        ...{ epoch, epochs, loss },
        done: (epoch - 1) * examples.length + seen,
        total: epochs * examples.length,
        score: history.at(-1)?.score,
      });

    const loss = await runEpoch(options, optimiser, epoch, report);
    history.push({ epoch, loss, ...(validate && { score: await validate() }) });
    if (validate && bestEpoch(history) === epoch) copyWeights(parameters, best);
    if (checkpoints && performance.now() - savedAt >= checkpointSeconds * 1000) {
      await checkpoints.save(await encodeCheckpoint(fingerprint, history, state));
      savedAt = performance.now();
    }
    report(examples.length, loss);
    await yieldToEventLoop();
    signal?.throwIfAborted();
  }

  if (bestEpoch(history) < history.length) {
    copyWeights(best, parameters);
    options.onWeightsChanged?.();
  }
  return { epochs: history.length, bestEpoch: bestEpoch(history), history };
}

/** One pass over the examples. Gives their mean loss. */
async function runEpoch<Example>(
  options: FitOptions<Example>,
  optimiser: Optimiser,
  epoch: number,
  report: (seen: number, loss: number) => void,
): Promise<number> {
  const { batchSize, seed, signal } = options;
  const examples = createRandom(deriveSeed(seed, 'order', epoch)).shuffle([...options.examples]);
  let step = (epoch - 1) * batchesPerEpoch(options);
  let summedLoss = 0;
  let yieldedAt = performance.now();

  for (let start = 0; start < examples.length; start += batchSize) {
    if (performance.now() - yieldedAt >= YIELD_MILLISECONDS && start > 0) {
      report(start, summedLoss / start);
      await yieldToEventLoop();
      yieldedAt = performance.now();
    }
    signal?.throwIfAborted();
    const end = Math.min(start + batchSize, examples.length);
    const loss = await options.step(examples.slice(start, end), deriveSeed(seed, 'step', ++step));
    if (!Number.isFinite(loss)) {
      throw new Error(
        `Training diverged: the loss is ${loss} at step ${step}, in epoch ${epoch}. ` +
          'Lower the learning rate, or set clipNorm.',
      );
    }
    summedLoss += loss;
    optimiser.update(step, end - start);
    options.constrain?.();
  }
  return summedLoss / examples.length;
}

function roomForBest({ name, rows, columns }: Weights): Weights {
  return { name: `best ${name}`, rows, columns, values: new Float32Array(rows * columns) };
}
