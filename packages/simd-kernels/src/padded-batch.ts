import type { Kernels } from './kernels.js';
import { LstmCell } from './lstm-cell.js';
import { LstmTape } from './lstm-tape.js';
import { checkLength } from './sizes.js';

/** Sequences of vectors, padded to one length, and a BiLSTM to run on them. */
export interface PaddedBatch {
  /** As [batch, time, dimension]. */
  inputs: Float32Array;
  shape: [batch: number, time: number, dimension: number];
  /** As [batch, time]: 0 marks padding, which may stand anywhere. */
  mask?: ArrayLike<number>;
  /** The kernel, recurrent kernel and bias of the forward cell, then those of the backward cell. */
  weights: Float32Array[];
  units: number;
  /** Whether the output is [batch, time, 2·units], with zeros for padding, in place of [batch, 2·units]. */
  everyStep: boolean;
}

/** A tape holds about this many steps, so that memory does not grow with the batch. */
const TAPE_STEPS = 2048;

/** Part of a batch, with where its inputs start and the row of the whole output for each of its own. */
interface Slice {
  tape: LstmTape;
  start: number;
  outputRows: number[];
}

export function biLstmOutputs(kernels: Kernels, batch: PaddedBatch): Float32Array {
  const size = 2 * batch.units;
  const outputs = new Float32Array(batch.shape[0] * (batch.everyStep ? batch.shape[1] : 1) * size);
  withCells(kernels, batch, (cells) => {
    for (const { tape, outputRows } of slices(cells, batch)) {
      outputRows.forEach((row, at) =>
        outputs.set(tape.outputs.subarray(at * size, (at + 1) * size), row * size),
      );
      tape.dispose();
    }
  });
  return outputs;
}

/** The gradients of the inputs and of each weight. It runs the forward pass again, so no tape waits to be freed. */
export function biLstmGradients(kernels: Kernels, batch: PaddedBatch, above: Float32Array): Float32Array[] {
  const size = 2 * batch.units;
  const inputGradient = new Float32Array(batch.inputs.length);
  return withCells(kernels, batch, (cells) => {
    for (const { tape, start, outputRows } of slices(cells, batch)) {
      const gradient = new Float32Array(tape.outputs.length);
      outputRows.forEach((row, at) => gradient.set(above.subarray(row * size, (row + 1) * size), at * size));
      inputGradient.set(tape.backward(gradient), start);
    }
    return [
      inputGradient,
      ...cells.flatMap(({ parameters }) => parameters.map(({ gradient }) => gradient.slice())),
    ];
  });
}

function withCells<T>(
  kernels: Kernels,
  { shape, units, weights }: PaddedBatch,
  use: (cells: LstmCell[]) => T,
): T {
  const cells = ['forward', 'backward'].map(
    (name) => new LstmCell(kernels, name, { dimension: shape[2], units, reversed: name === 'backward' }),
  );
  try {
    cells
      .flatMap(({ parameters }) => parameters)
      .forEach(({ name, rows, columns, values }, index) => {
        checkLength(name, weights[index], rows, columns);
        values.set(weights[index]);
      });
    return use(cells);
  } finally {
    for (const cell of cells) cell.dispose();
  }
}

function* slices(cells: LstmCell[], { inputs, shape, mask, everyStep }: PaddedBatch): Generator<Slice> {
  const [batch, time, dimension] = shape;
  if (mask) checkLength('mask', mask, batch, time);
  const steps = Array.from({ length: time }, (_, step) => step);
  const most = Math.ceil(TAPE_STEPS / Math.max(time, 1));
  for (let first = 0; first < batch; first += most) {
    const count = Math.min(most, batch - first);
    const sequences = Array.from({ length: count }, (_, index) =>
      steps.map((step) => index * time + step).filter((row) => !mask || mask[first * time + row]),
    );
    const start = first * time * dimension;
    yield {
      tape: new LstmTape(cells, inputs.subarray(start, start + count * time * dimension), sequences, {
        everyStep,
      }),
      start,
      outputRows: everyStep
        ? sequences.flat().map((row) => first * time + row)
        : sequences.map((_, index) => first + index),
    };
  }
}
