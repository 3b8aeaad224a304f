import { adam, gradientSquares, sgd, type AdamStep, type SgdStep } from './optimisers.js';
import type { Parameter } from './parameter.js';
import { dots, matmul, type DotsShape, type MatmulShape } from './products.js';
import { Runtime } from './runtime.js';
import { checkCounts } from './sizes.js';
import { Workspace } from './workspace.js';

/** Owns one WebAssembly memory and the threads that work on it. Every call is synchronous. */
export class Kernels {
  /** What was handed out, with the blocks behind it. */
  private readonly owned = new WeakMap<Float32Array | Parameter, Workspace>();
  private readonly ownBytes: number;

  /** Use `createKernels`. The runtime is for this package's own classes. */
  constructor(readonly runtime = new Runtime()) {
    this.ownBytes = runtime.heap.bytesInUse;
  }

  get threads(): number {
    return this.runtime.threads;
  }

  get bytesInUse(): number {
    return this.runtime.heap.bytesInUse - this.ownBytes;
  }

  /** Zeros in kernel memory, which the kernels read without a copy. */
  floats(length: number): Float32Array {
    checkCounts({ length });
    const workspace = new Workspace(this.runtime);
    const array = this.runtime.heap.floatsAt(workspace.zeros(length), length);
    this.owned.set(array, workspace);
    return array;
  }

  /** A matrix of zeros. Its gradient takes memory only once it is asked for. */
  parameter(name: string, rows: number, columns: number, { sparse = false } = {}): Parameter {
    checkCounts({ rows, columns });
    const workspace = new Workspace(this.runtime);
    const zeros = () => this.runtime.heap.floatsAt(workspace.zeros(rows * columns), rows * columns);
    let gradient: Float32Array | undefined;
    const parameter: Parameter = {
      name,
      rows,
      columns,
      values: zeros(),
      get gradient() {
        return (gradient ??= zeros());
      },
      touchedRows: sparse ? new Set() : undefined,
      version: 0,
    };
    this.owned.set(parameter, workspace);
    return parameter;
  }

  /** Gives back the memory of something from `floats` or `parameter`, which must not be used again. */
  release(owned: Float32Array | Parameter): void {
    const workspace = this.owned.get(owned);
    if (!workspace) throw new Error('Release only what floats() or parameter() of these kernels gave.');
    workspace.free();
  }

  matmul(a: Float32Array, b: Float32Array, shape: MatmulShape, out?: Float32Array): Float32Array {
    return Workspace.during(this.runtime, (workspace) => matmul(workspace, a, b, shape, out));
  }

  /** For `a` and `b` as [row, sample, size], the dot products of the paired rows, as [pair, sample]. */
  dots(
    a: Float32Array,
    b: Float32Array,
    aRows: Int32Array,
    bRows: Int32Array,
    shape: DotsShape,
  ): Float32Array {
    return Workspace.during(this.runtime, (workspace) => dots(workspace, a, b, aRows, bRows, shape));
  }

  /** One Adam step, which clears the gradient. Keep the two moments in `floats`, or each step copies them. */
  adam(parameter: Parameter, first: Float32Array, second: Float32Array, step: AdamStep): void {
    Workspace.during(this.runtime, (workspace) => adam(workspace, parameter, [first, second], step));
  }

  /** One step of gradient descent, which clears the gradient. */
  sgd(parameter: Parameter, step: SgdStep): void {
    Workspace.during(this.runtime, (workspace) => sgd(workspace, parameter, step));
  }

  gradientSquares(parameter: Parameter): number {
    return Workspace.during(this.runtime, (workspace) => gradientSquares(workspace, parameter));
  }

  /** Stops the threads. The memory goes once nothing refers to it. */
  dispose(): void {
    this.runtime.dispose();
  }
}

/** Kernels that run on the calling thread, in Node or in a browser. */
export function createKernels(): Promise<Kernels> {
  return new Promise((resolve) => resolve(new Kernels()));
}
