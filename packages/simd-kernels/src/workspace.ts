import type { Runtime } from './runtime.js';

/** Blocks of kernel memory that are freed together. */
export class Workspace {
  private readonly addresses: number[] = [];

  constructor(readonly runtime: Runtime) {}

  /** Runs `use` with a workspace that lasts just that long. */
  static during<T>(runtime: Runtime, use: (workspace: Workspace) => T): T {
    const workspace = new Workspace(runtime);
    try {
      return use(workspace);
    } finally {
      workspace.free();
    }
  }

  /** The address of `length` floats that are not cleared. */
  reserve(length: number): number {
    return this.keep(this.runtime.heap.allocate(4 * length));
  }

  zeros(length: number): number {
    return this.keep(this.runtime.zeros(4 * length));
  }

  floats(length: number): Float32Array {
    return this.runtime.heap.floatsAt(this.reserve(length), length);
  }

  words(length: number): Uint32Array {
    return this.runtime.heap.wordsAt(this.reserve(length), length);
  }

  /** The array itself if it is in kernel memory, or else a copy that is. */
  inside(array: Float32Array): Float32Array {
    if (this.runtime.heap.holds(array)) return array;
    const copy = this.floats(array.length);
    copy.set(array);
    return copy;
  }

  free(): void {
    for (const address of this.addresses.splice(0).reverse()) this.runtime.heap.free(address);
  }

  private keep(address: number): number {
    this.addresses.push(address);
    return address;
  }
}
