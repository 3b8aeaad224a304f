import { createKernels, Factorisation, type Sequences } from '@kbqa/simd-kernels';
import { eachCoOccurrence } from './co-occurrences.js';
import { randomFor, type Random } from './random.js';

export interface GloveOptions {
  /** The number of tokens. */
  size: number;
  dimension: number;
  seed: number;
  /** The default is 15. */
  epochs?: number;
  /** Called after each epoch, with the mean loss of a pair. */
  onProgress?: (progress: { done: number; total: number; loss: number }) => void;
  signal?: AbortSignal;
}

// The settings of Pennington, Socher and Manning (2014).
const FULL_WEIGHT_COUNT = 100;
const WEIGHT_POWER = 0.75;
const RATE = 0.05;

/** A cell is a word's row, a context's row, the target and the weight. */
const CELL = 4;
/** The event loop gets a turn after this many cells. */
const CELLS_A_TURN = 2 ** 18;

/** Trains GloVe on sequences of token ids, and gives [token, dimension]: each word's vector plus its context vector. */
export async function trainGlove(sequences: Sequences, options: GloveOptions): Promise<Float32Array> {
  const { size, dimension, seed, epochs = 15, onProgress, signal } = options;
  signal?.throwIfAborted();
  const kernels = await createKernels();
  const random = randomFor(seed, 'glove');
  const model = new Factorisation(kernels, 2 * size, dimension);
  for (let row = 0; row < 2 * size; row++) {
    const vector = model.vector(row);
    for (let at = 0; at < dimension; at++) vector[at] = (random() - 0.5) / dimension;
  }

  const cells = shuffledCells(sequences, size, random);
  for (let epoch = 1; epoch <= epochs; epoch++) {
    let loss = 0;
    for (let at = 0; at < cells.length; at += CELL * CELLS_A_TURN) {
      loss += model.fit(cells.subarray(at, at + CELL * CELLS_A_TURN), RATE);
      await new Promise((resolve) => setTimeout(resolve));
      signal?.throwIfAborted();
    }
    onProgress?.({ done: epoch, total: epochs, loss: loss / Math.max(1, cells.length / CELL) });
  }

  const vectors = new Float32Array(size * dimension);
  for (let token = 0; token < size; token++) {
    const context = model.vector(size + token);
    vectors.set(
      model.vector(token).map((value, at) => value + context[at]),
      token * dimension,
    );
  }
  return vectors;
}

function shuffledCells(sequences: Sequences, size: number, random: Random): Float32Array {
  let total = 0;
  eachCoOccurrence(sequences, size, () => total++);
  const cells = new Float32Array(CELL * total);
  let filled = 0;
  eachCoOccurrence(sequences, size, (token, neighbour, count) => {
    // Fisher and Yates's shuffle, done as the cells arrive.
    const at = CELL * Math.floor(random() * (filled + 1));
    for (let part = 0; part < CELL; part++) cells[CELL * filled + part] = cells[at + part];
    cells[at] = token;
    cells[at + 1] = size + neighbour;
    cells[at + 2] = Math.log(count);
    cells[at + 3] = Math.min(1, count / FULL_WEIGHT_COUNT) ** WEIGHT_POWER;
    filled++;
  });
  return cells;
}
