import { dictionaryOrder, forestOf, type Forest, type Sequences } from './forest.js';
import { checkSequences, type LstmCell } from './lstm-cell.js';
import type { Parameter } from './parameter.js';
import { checkCounts, checkLength } from './sizes.js';
import { SlotCache } from './slot-cache.js';
import { Sweep, type Rows } from './sweep.js';
import { Workspace } from './workspace.js';

export interface SamplerOptions {
  samples: number;
  /** As [sample, dimension]. Each multiplies every input of its sample. */
  inputMasks: Float32Array;
  /** As [sample, cell, unit]. */
  outputMasks: Float32Array;
  /** The most memory for frequent words' projections and frequent prefixes' states. The default is none. */
  cacheBytes?: number;
  /** With 16, products use rounded integers: quicker, and good to about four digits. The default is 32. */
  precision?: 16 | 32;
}

/** A call goes in batches whose states take about this many floats for each cell. */
const BATCH_FLOATS = 1 << 20;

/** Blocks of floats, one for each slot of a cache. */
interface Store {
  cache: SlotCache;
  address: number;
  floats: number;
}

interface Reader {
  cell: LstmCell;
  projections: Store;
  states: Store;
}

/** Reads sequences of an embedding's rows to their states, once for each of some fixed dropout masks. */
export class LstmSampler {
  private readonly workspace: Workspace;
  private readonly caches: Workspace;
  private readonly rows: Rows;
  private readers: Reader[] = [];
  private version = -1;

  constructor(
    private readonly cells: readonly LstmCell[],
    private readonly embedding: Parameter,
    private readonly options: SamplerOptions,
  ) {
    const { samples, inputMasks, outputMasks } = options;
    const { runtime, dimension, units } = cells[0];
    checkCounts({ samples }, 1);
    checkLength('inputMasks', inputMasks, samples, dimension);
    checkLength('outputMasks', outputMasks, samples, cells.length * units);
    checkLength(embedding.name, embedding.values, embedding.rows, dimension);
    if (!runtime.heap.holds(embedding.values))
      throw new Error(`${embedding.name} must come from the cells' kernels.`);
    this.workspace = new Workspace(runtime);
    this.caches = new Workspace(runtime);
    const masks = this.workspace.inside(inputMasks).byteOffset;
    this.rows = { samples, masks, taped: false, rounded: options.precision === 16 };
  }

  /**
   * Gives [sequence, sample, cell, unit], or with `everyStep` [item, sample, cell, unit] for the items of all
   * sequences in turn. No bit of a sequence's result depends on the others or on earlier calls.
   */
  read(sequences: Sequences, { everyStep = false } = {}): Float32Array {
    const { runtime, part } = this.cells[0];
    checkSequences(this.cells, sequences, this.embedding.name, this.embedding.rows);
    const version = this.cells.reduce((sum, cell) => sum + cell.version, this.embedding.version);
    if (version !== this.version) this.emptyCaches();
    // Should this call fail, slots may be left unfilled, and so the next call starts afresh.
    this.version = -1;

    const firstRows = [0];
    sequences.forEach(({ length }, at) => firstRows.push(firstRows[at] + (everyStep ? length : 1)));
    const outputs = new Float32Array(firstRows[sequences.length] * this.options.outputMasks.length);
    const mostItems = BATCH_FLOATS / (2 * part * this.rows.samples);
    const batches = this.cells.map(({ reversed }) => batchesOf(sequences, reversed, mostItems));
    for (let turn = 0; batches.some(({ length }) => turn < length); turn++) {
      Workspace.during(runtime, (workspace) => {
        const members = batches.map((batch) => batch[turn] ?? []);
        const plans = this.readers.map((reader, cell) =>
          this.plan(
            workspace,
            reader,
            members[cell].map((index) => sequences[index]),
          ),
        );
        Sweep.run(
          runtime,
          plans.map(({ sweep }) => sweep),
        );
        plans.forEach(({ forest, addresses }, cell) =>
          members[cell].forEach((sequence, at) => {
            const [first, last] = [firstRows[sequence], firstRows[sequence + 1] - 1];
            for (let back = 0, node = forest.ends[at]; node >= 0 && back <= last - first; back++) {
              this.write(
                addresses[node],
                cell,
                outputs,
                this.cells[cell].reversed ? first + back : last - back,
              );
              node = forest.parents[node];
            }
          }),
        );
      });
    }
    this.version = version;
    return outputs;
  }

  dispose(): void {
    this.caches.free();
    this.workspace.free();
  }

  private emptyCaches(): void {
    this.caches.free();
    const store = (floats: number): Store => {
      const slots = Math.floor((this.options.cacheBytes ?? 0) / (2 * this.cells.length) / (4 * floats));
      return { cache: new SlotCache(slots), address: this.caches.reserve(slots * floats), floats };
    };
    const floats = this.rows.samples * this.cells[0].part;
    this.readers = this.cells.map((cell) => ({
      cell,
      projections: store(4 * floats),
      states: store(2 * floats),
    }));
  }

  /** Lists the work that the caches do not spare, and gives the address of each node's state. */
  private plan(
    workspace: Workspace,
    { cell, projections, states }: Reader,
    sequences: Sequences,
  ): { sweep: Sweep; forest: Forest; addresses: number[] } {
    const forest = forestOf(sequences, cell.reversed);
    const { parents, inputs, levels } = forest;
    const sweep = new Sweep(workspace, cell, this.rows, parents.length);
    const spareStates = workspace.reserve(parents.length * states.floats);
    let spareProjection = workspace.reserve(
      Math.min(parents.length, this.embedding.rows) * projections.floats,
    );
    projections.cache.nextRound();
    states.cache.nextRound();

    const projected = new Map<number, number>();
    const project = (row: number): number => {
      const found = projections.cache.find(row);
      const slot = found < 0 ? projections.cache.admit(row) : found;
      const address = slot < 0 ? spareProjection : slotAddress(projections, slot);
      if (slot < 0) spareProjection += 4 * projections.floats;
      if (found < 0) sweep.project(this.embedding.values.byteOffset + 4 * cell.dimension * row, address);
      projected.set(row, address);
      return address;
    };

    const addresses: number[] = [];
    // A state is known by its parent's serial and its input, so it can be cached only under a cached parent.
    const serials: number[] = [];
    for (let node = 0, depth = 0; node < parents.length; node++) {
      if (node === levels[depth + 1]) depth++;
      const serial = depth && serials[parents[node]];
      const key = serial * this.embedding.rows + inputs[node];
      const found = serial < 0 ? -1 : states.cache.find(key);
      const slot = serial < 0 || found >= 0 ? found : states.cache.admit(key);
      serials.push(slot < 0 ? -1 : states.cache.serials[slot]);
      addresses.push(slot < 0 ? spareStates + 4 * states.floats * node : slotAddress(states, slot));
      if (found >= 0) continue;
      const projection = projected.get(inputs[node]) ?? project(inputs[node]);
      sweep.step(depth, depth && addresses[parents[node]], projection, addresses[node]);
    }
    return { sweep, forest, addresses };
  }

  private write(state: number, cell: number, outputs: Float32Array, row: number): void {
    const { runtime, units, part } = this.cells[cell];
    const { samples, outputMasks } = this.options;
    const states = runtime.heap.floatsAt(state, samples * 2 * part);
    for (let sample = 0; sample < samples; sample++) {
      const mask = (sample * this.cells.length + cell) * units;
      const output = row * outputMasks.length + mask;
      const h = sample * 2 * part;
      for (let unit = 0; unit < units; unit++)
        outputs[output + unit] = states[h + unit] * outputMasks[mask + unit];
    }
  }
}

function slotAddress({ address, floats }: Store, slot: number): number {
  return address + 4 * floats * slot;
}

/** Cuts the sequences' indices into batches, keeping together those that start alike. */
function batchesOf(sequences: Sequences, reversed: boolean, mostItems: number): number[][] {
  const batches: number[][] = [];
  let items = Infinity;
  for (const index of dictionaryOrder(sequences, reversed)) {
    if (items >= mostItems) {
      batches.push([]);
      items = 0;
    }
    batches[batches.length - 1].push(index);
    items += sequences[index].length;
  }
  return batches;
}
