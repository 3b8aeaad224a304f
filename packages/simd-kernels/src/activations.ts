import type { Task } from './binary.js';
import type { Kernels } from './kernels.js';
import { inPieces, type Call } from './runtime.js';
import { checkLength } from './sizes.js';
import { Workspace } from './workspace.js';

/** The result of an operation, and the way back through it. */
export interface Traced {
  output: Float32Array;
  /** Takes the output's gradient, which it leaves unchanged, to the input's, which it puts in `memory`. */
  backward(above: Float32Array, memory: Activations): Float32Array;
}

export interface Dropout {
  /** The share that is removed. */
  rate: number;
  seed: number;
}

export interface Normalisation {
  gain: Float32Array;
  shift: Float32Array;
  epsilon: number;
  /** The backward pass adds to these. */
  gainGradient?: Float32Array;
  shiftGradient?: Float32Array;
}

const TASK_FLOATS = 16_384;

export function checkDropout({ rate }: Dropout): void {
  if (!(rate >= 0 && rate < 1)) throw new RangeError(`Dropout must be from 0 to below 1, but it is ${rate}.`);
}

function checkLanes(size: number): void {
  if (size % 4 !== 0) throw new RangeError(`A layer's width must be a multiple of 4, but it is ${size}.`);
}

/** The operations of a transformer, with the kernel memory that their results take until `free`. */
export class Activations extends Workspace {
  constructor(kernels: Kernels) {
    super(kernels.runtime);
  }

  /** Adds in place. A shorter source is added to each row, and a shorter target gets the sum of the rows. */
  add(target: Float32Array, source: Float32Array): Float32Array {
    const width = Math.min(target.length, source.length);
    if (width === 0) return target;
    const longer = target.length > width ? target : source;
    const rows = Math.floor(longer.length / width);
    checkLength('The longer array', longer, rows, width);
    const sum = this.inside(target);
    const rowsOf = (array: Float32Array) => [array.byteOffset, array.length > width ? 4 * width : 0];
    this.runtime.run([['addRows', rows, width, ...rowsOf(sum), ...rowsOf(this.inside(source))]], 0);
    if (sum !== target) target.set(sum);
    return target;
  }

  /** The exact form, x·Φ(x). */
  gelu(input: Float32Array): Traced {
    const x = this.inside(input);
    return {
      output: this.map('gelu', [x]),
      backward: (above, memory) => memory.map('geluBackward', [x, above]),
    };
  }

  dropout(input: Float32Array, dropout: Dropout): Traced {
    checkDropout(dropout);
    const apply = (x: Float32Array, memory: Activations) =>
      dropout.rate === 0 ? x : memory.map('dropout', [x], dropout.seed, dropout.rate);
    return { output: apply(input, this), backward: apply };
  }

  layerNorm(
    input: Float32Array,
    { gain, shift, epsilon, gainGradient, shiftGradient }: Normalisation,
  ): Traced {
    const width = gain.length;
    const rows = Math.floor(input.length / width);
    checkLanes(width);
    checkLength('The input', input, rows, width);
    checkLength('shift', shift, 1, width);
    const shared = [rows, width, this.addressOf(input), this.reserve(2 * rows), this.addressOf(gain)];
    const output = this.floats(input.length);
    this.runtime.run([['layerNorm', ...shared, this.addressOf(shift), output.byteOffset, epsilon]], 0);
    return {
      output,
      backward(above, memory) {
        checkLength('The gradient', above, rows, width);
        const gainSums = memory.floats(width).fill(0);
        const below = memory.floats(above.length);
        const addresses = [gainSums, above, below].map((array) => memory.addressOf(array));
        memory.runtime.run([['layerNormBackward', ...shared, ...addresses]], 0);
        if (gainGradient) memory.add(gainGradient, gainSums);
        if (shiftGradient) memory.add(shiftGradient, above);
        return below;
      },
    };
  }

  private addressOf(array: Float32Array): number {
    return this.inside(array).byteOffset;
  }

  private map(task: Task, inputs: Float32Array[], ...settings: number[]): Float32Array {
    const { length } = inputs[0];
    checkLanes(length);
    for (const input of inputs) checkLength('The gradient', input, 1, length);
    const output = this.floats(length);
    const addresses = [...inputs, output].map((array) => this.addressOf(array));
    const calls = inPieces(length, TASK_FLOATS, (first, size): Call => {
      return [task, first, size, ...addresses, ...settings];
    });
    this.runtime.run(calls, 8 * length);
    return output;
  }
}
