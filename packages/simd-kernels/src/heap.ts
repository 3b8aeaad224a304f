const PAGE = 65_536;
const MOST_PAGES = 65_536;
const LEAST_PAGES = 1024;
/** Blocks start on cache lines, so that no two threads write to the same one. */
const LINE = 64;
/** The kernels' constants lie below this address. So does 0, which stands for "none". */
const START = 4096;

interface Gap {
  start: number;
  end: number;
}

/** Shared memory reserves its maximum at once, which phones may refuse. They get the most that they allow. */
function reserve(maximum = MOST_PAGES): { memory: WebAssembly.Memory; maximum: number } {
  try {
    return { memory: new WebAssembly.Memory({ initial: 16, maximum, shared: true }), maximum };
  } catch (error) {
    if (error instanceof RangeError && maximum > LEAST_PAGES) return reserve(maximum / 2);
    throw error;
  }
}

/** Hands out the kernels' memory. The memory is shared, so it grows in place and views of it stay valid. */
export class Heap {
  private readonly reserved = reserve();
  readonly memory = this.reserved.memory;
  bytesInUse = 0;
  /** Memory from here up was never handed out: it is zero, and not resident. */
  untouched = START;

  private buffer = this.memory.buffer;
  /** Each growth makes a new buffer object over the same bytes. */
  private readonly buffers = new WeakSet<ArrayBufferLike>([this.buffer]);
  private readonly sizes = new Map<number, number>();
  /** In order of address. */
  private readonly gaps: Gap[] = [{ start: START, end: this.reserved.maximum * PAGE }];

  get pages(): number {
    return this.buffer.byteLength / PAGE;
  }

  /** Gives the address of a block that holds whatever was there before. */
  allocate(bytes: number): number {
    const size = Math.ceil(Math.max(bytes, 1) / LINE) * LINE;
    const gap = this.gaps.find(({ start, end }) => end - start > size);
    if (!gap) {
      const gibibytes = (this.reserved.maximum * PAGE) / 2 ** 30;
      throw new RangeError(
        `The kernels cannot fit ${size} more bytes beside ${this.bytesInUse} in their ${gibibytes} GiB. Use a smaller batch or model.`,
      );
    }
    const address = gap.start;
    if (address + size > this.buffer.byteLength) this.grow(address + size);
    gap.start += size;
    this.untouched = Math.max(this.untouched, gap.start);
    this.sizes.set(address, size);
    this.bytesInUse += size;
    return address;
  }

  free(address: number): void {
    const size = this.sizes.get(address);
    if (size === undefined) throw new Error('This memory is not in use. Release each array once, and whole.');
    this.sizes.delete(address);
    this.bytesInUse -= size;

    const freed = { start: address, end: address + size };
    let first = this.gaps.findIndex(({ start }) => start > address);
    let joined = 0;
    if (this.gaps[first].start === freed.end) freed.end = this.gaps[first + joined++].end;
    if (first > 0 && this.gaps[first - 1].end === address) {
      freed.start = this.gaps[--first].start;
      joined++;
    }
    this.gaps.splice(first, joined, freed);
  }

  holds(array: ArrayBufferView): boolean {
    return this.buffers.has(array.buffer);
  }

  floatsAt(address: number, length: number): Float32Array {
    return new Float32Array(this.buffer, address, length);
  }

  wordsAt(address: number, length: number): Uint32Array {
    return new Uint32Array(this.buffer, address, length);
  }

  private grow(bytes: number): void {
    const { pages } = this;
    const wanted = Math.max(Math.ceil(bytes / PAGE), Math.ceil(1.5 * pages));
    this.memory.grow(Math.min(this.reserved.maximum, wanted) - pages);
    this.buffer = this.memory.buffer;
    this.buffers.add(this.buffer);
  }
}
