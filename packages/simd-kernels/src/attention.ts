import { checkDropout, type Activations, type Dropout, type Traced } from './activations.js';
import { CHUNK, padded } from './binary.js';
import type { Call } from './runtime.js';
import { checkCounts, checkLength } from './sizes.js';

export interface AttendedSequence {
  length: number;
  /** As [length, length]: 0 where the row's token cannot see the column's. By default each sees all. */
  visible?: ArrayLike<number>;
}

interface AttentionShape {
  sequences: readonly AttendedSequence[];
  heads: number;
  headSize: number;
}

/** It is finite, so that a token which sees nothing attends evenly, as it does in transformers. */
const HIDDEN_SCORE = -1e30;

/**
 * Self-attention within each sequence. They lie one after another with no padding, and each token's row holds
 * its query, its key and its value. The output is [tokens, heads × headSize].
 */
export function attend(
  memory: Activations,
  input: Float32Array,
  { sequences, heads, headSize }: AttentionShape,
  dropout: Dropout = { rate: 0, seed: 0 },
): Traced {
  checkCounts({ heads, headSize }, 1);
  checkDropout(dropout);
  const hidden = heads * headSize;
  let [tokens, squares, longest] = [0, 0, 0];
  const jobs = sequences.flatMap((sequence) => {
    const { length } = sequence;
    checkCounts({ length }, 1);
    const [first, mask] = [tokens, maskOf(memory, sequence)];
    const square = length * padded(length);
    const weights = memory.reserve(heads * square);
    tokens += length;
    squares += square;
    longest = Math.max(longest, padded(length));
    return Array.from({ length: heads }, (_, head) => ({
      ...{ length, mask, weights: weights + 4 * head * square },
      narrow: 4 * (first * hidden + head * headSize),
      wide: 4 * (first * 3 * hidden + head * headSize),
    }));
  });
  checkLength('The input', input, tokens, 3 * hidden);

  const query = memory.inside(input).byteOffset;
  const scratchBytes = 4 * ((longest + 2 * CHUNK) * (longest + padded(headSize)) + 2 * CHUNK);
  const run = (task: Call[0], rest: (job: (typeof jobs)[number], place: number) => number[]) => {
    const calls = jobs.map((job, place): Call => {
      const { length, wide, weights } = job;
      return [task, length, headSize, hidden, query + wide, weights, dropout.rate, ...rest(job, place)];
    });
    memory.runtime.run(calls, 2 * squares * hidden, scratchBytes);
  };

  const output = memory.floats(tokens * hidden);
  // Steps of the golden ratio keep the heads' runs of hashed places far apart.
  const seedOf = (place: number) => (dropout.seed + Math.imul(place, 0x9e3779b9)) >>> 0;
  run('attend', ({ narrow, mask }, place) => [output.byteOffset + narrow, ...mask, seedOf(place)]);
  return {
    output,
    backward(above, spare) {
      checkLength('The gradient', above, tokens, hidden);
      const source = spare.inside(above).byteOffset;
      const below = spare.floats(input.length);
      run('attendBackward', ({ narrow, wide }) => [source + narrow, below.byteOffset + wide]);
      return below;
    },
  };
}

/** The address of what is added to the scores, and the step between its rows. */
function maskOf(memory: Activations, { length, visible }: AttendedSequence): [number, number] {
  if (visible) checkLength('visible', visible, length, length);
  const width = padded(length);
  const rows = visible ? length : 1;
  const mask = memory.floats(rows * width);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) {
      const seen = !visible || visible[row * length + column];
      mask[row * width + column] = column >= length ? -Infinity : seen ? 0 : HIDDEN_SCORE;
    }
  }
  return [mask.byteOffset, visible ? 4 * width : 0];
}
