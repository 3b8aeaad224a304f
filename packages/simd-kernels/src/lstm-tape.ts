import { CHUNK, padded } from './binary.js';
import { Fans } from './fans.js';
import { forestOf, type Forest, type Sequences } from './forest.js';
import { checkSequences, type LstmCell } from './lstm-cell.js';
import type { Parameter } from './parameter.js';
import { inPieces, type Call } from './runtime.js';
import { checkLength } from './sizes.js';
import { sideBySide, Sweep } from './sweep.js';
import { Workspace } from './workspace.js';

/** A taped state is [h, c, i, f, g, o, dh, dc]. */
const PARTS = 8;
const GRADIENT_PART = 6;

/** One cell's part of a tape. */
interface Pass {
  cell: LstmCell;
  forest: Forest;
  /** Node -1 comes first: it is the state of zeros before every root. */
  states: Float32Array;
}

/**
 * A forward pass of some cells of one shape, kept for its backward pass. Each sequence lists rows of `inputs`,
 * which is [row, dimension]. Every task has its own outputs, so gradients are the same at any thread count.
 */
export class LstmTape {
  /** As [sequence, cell, unit], or with `everyStep` as [item, cell, unit] for the items of all sequences in turn. */
  readonly outputs: Float32Array;
  private readonly workspace: Workspace;
  private readonly inputs: Float32Array;
  private passes: Pass[] | undefined;

  constructor(
    private readonly cells: readonly LstmCell[],
    inputs: Float32Array,
    private readonly sequences: Sequences,
    private readonly options: { everyStep?: boolean } = {},
  ) {
    const { runtime, dimension, units } = cells[0];
    checkLength('inputs', inputs, Math.floor(inputs.length / dimension), dimension);
    checkSequences(cells, sequences, 'inputs', inputs.length / dimension);
    const rows = sequences.reduce((sum, { length }) => sum + (options.everyStep ? length : 1), 0);
    this.outputs = new Float32Array(rows * cells.length * units);
    this.workspace = new Workspace(runtime);
    try {
      this.inputs = this.workspace.inside(inputs);
      this.passes = cells.map((cell) => {
        const forest = forestOf(sequences, cell.reversed);
        const states = this.workspace.floats((forest.parents.length + 1) * PARTS * cell.part);
        return { cell, forest, states: states.fill(0, 0, PARTS * cell.part) };
      });
      const passes = this.passes;
      Workspace.during(runtime, (workspace) =>
        Sweep.run(
          runtime,
          passes.map((pass) => this.sweep(workspace, pass)),
        ),
      );
      this.eachOutput(passes, ({ states }, state, output) => {
        for (let unit = 0; unit < units; unit++) this.outputs[output + unit] = states[state + unit];
      });
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** Adds to the cells' gradients, frees the tape, and gives the gradient of the inputs. */
  backward(gradient: Float32Array): Float32Array {
    const { passes } = this;
    if (!passes) throw new Error('This tape is used up. Run the forward pass again.');
    const { runtime, dimension, units, part, work, scratchBytes } = this.cells[0];
    const size = this.cells.length * units;
    checkLength('gradient', gradient, this.outputs.length / size, size);
    try {
      this.eachOutput(passes, ({ states }, state, output) => {
        const target = state + GRADIENT_PART * part;
        for (let unit = 0; unit < units; unit++) states[target + unit] += gradient[output + unit];
      });
      const rows = this.inputs.length / dimension;
      const width = padded(dimension);
      const sums = runtime.heap.floatsAt(this.workspace.zeros(rows * width), rows * width);
      const plans = passes.map((pass) => this.backwardCalls(pass, sums.byteOffset));
      const run = (calls: Call[]) => runtime.run(calls, calls.length * CHUNK * work, scratchBytes);
      sideBySide(plans.map(({ depths }) => depths)).forEach(run);
      run(plans.flatMap(({ weights }) => weights));
      // The cells add to the same rows, so they take turns.
      for (const { inputs } of plans) run(inputs);

      if (width === dimension) return sums.slice();
      return this.inputs.map((_, at) => sums[Math.floor(at / dimension) * width + (at % dimension)]);
    } finally {
      this.dispose();
    }
  }

  /** Frees a tape that gets no backward pass. */
  dispose(): void {
    this.passes = undefined;
    this.workspace.free();
  }

  private sweep(workspace: Workspace, pass: Pass): Sweep {
    const { cell, forest } = pass;
    const { parents, inputs, levels } = forest;
    const rows = this.inputs.length / cell.dimension;
    const sweep = new Sweep(
      workspace,
      cell,
      { samples: 1, masks: 0, taped: true, rounded: false },
      parents.length,
    );
    const projections = workspace.reserve(rows * 4 * cell.part);
    const projected = new Uint8Array(rows);
    for (let node = 0, depth = 0; node < parents.length; node++) {
      if (node === levels[depth + 1]) depth++;
      const projection = projections + 16 * cell.part * inputs[node];
      if (!projected[inputs[node]]) sweep.project(this.inputAddress(inputs[node]), projection);
      projected[inputs[node]] = 1;
      sweep.step(depth, depth && stateAddress(pass, parents[node]), projection, stateAddress(pass, node));
    }
    return sweep;
  }

  private backwardCalls(
    pass: Pass,
    inputGradients: number,
  ): { depths: Call[][]; weights: Call[]; inputs: Call[] } {
    const { cell, forest } = pass;
    const { dimension, units, part } = cell;
    const state = (node: number) => stateAddress(pass, node);
    const parents = new Fans(this.workspace, forest.parents, forest.parents.length, {
      state,
      vector: state,
      gradient: (node) => state(node) + 4 * GRADIENT_PART * part,
    });
    const readers = new Fans(this.workspace, forest.inputs, this.inputs.length / dimension, {
      state,
      vector: (row) => this.inputAddress(row),
      gradient: (row) => inputGradients + 4 * padded(dimension) * row,
    });

    const recurrent = cell.transposed(this.workspace, cell.recurrent);
    let fan = 0;
    const depths = forest.levels.slice(0, -1).map((firstChild, depth) => {
      const start = fan;
      while (fan < parents.count && parents.groups[fan] < firstChild) fan++;
      return inPieces(fan - start, CHUNK, (first, count): Call => {
        return ['lstmBackward', units, depth && recurrent, parents.address(start + first), count];
      });
    });
    const weightCalls = ({ rows, gradient }: Parameter, bias: number, fans: Fans) =>
      inPieces(4, 1, (gate): Call => {
        return ['weightGradient', units, rows, gate, gradient.byteOffset, bias, fans.address(0), fans.count];
      });
    const kernel = cell.transposed(this.workspace, cell.kernel);
    return {
      depths: depths.reverse(),
      weights: [
        ...weightCalls(cell.recurrent, 0, parents),
        ...weightCalls(cell.kernel, cell.bias.gradient.byteOffset, readers),
      ],
      inputs: inPieces(readers.count, CHUNK, (first, count) => [
        'inputGradient',
        units,
        dimension,
        kernel,
        readers.address(first),
        count,
      ]),
    };
  }

  /** Pairs where each output lies in `outputs` with where its state lies in the pass. */
  private eachOutput(passes: Pass[], visit: (pass: Pass, state: number, output: number) => void): void {
    passes.forEach((pass, index) => {
      const { cell, forest } = pass;
      let row = 0;
      this.sequences.forEach(({ length }, sequence) => {
        const count = this.options.everyStep ? length : 1;
        for (let back = 0, node = forest.ends[sequence]; back < count; back++) {
          const place = row + (cell.reversed ? back : count - 1 - back);
          visit(pass, (node + 1) * PARTS * cell.part, (place * passes.length + index) * cell.units);
          if (node >= 0) node = forest.parents[node];
        }
        row += count;
      });
    });
  }

  private inputAddress(row: number): number {
    return this.inputs.byteOffset + 4 * this.cells[0].dimension * row;
  }
}

function stateAddress({ cell, states }: Pass, node: number): number {
  return states.byteOffset + 4 * (node + 1) * PARTS * cell.part;
}
