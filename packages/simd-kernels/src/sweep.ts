import { CHUNK } from './binary.js';
import type { LstmCell } from './lstm-cell.js';
import { inPieces, type Call, type Runtime } from './runtime.js';
import type { Workspace } from './workspace.js';

export interface Rows {
  samples: number;
  /** The address of an input mask for each sample, or 0 for none. */
  masks: number;
  /** Whether states have room for the gates and gradients that the backward pass needs. */
  taped: boolean;
  /** Whether the products use 16-bit integers. */
  rounded: boolean;
}

const INPUT_WORDS = 2;
const NODE_WORDS = 4;
/** The rows of the fastest tile. */
const TILE = 4;

/** The work of one cell on one forest: the `Input` and `Node` records of `assembly/lstm-forward.ts`. */
export class Sweep {
  private readonly inputs: Uint32Array;
  private readonly nodes: Uint32Array;
  private inputCount = 0;
  private nodeCount = 0;

  constructor(
    workspace: Workspace,
    private readonly cell: LstmCell,
    private readonly rows: Rows,
    mostNodes: number,
  ) {
    this.inputs = workspace.words(INPUT_WORDS * mostNodes);
    this.nodes = workspace.words(NODE_WORDS * mostNodes);
  }

  /** Runs sweeps with the same number of samples. How they are cut into tasks changes no result. */
  static run(runtime: Runtime, sweeps: readonly Sweep[]): void {
    if (sweeps.length === 0) return;
    const { samples } = sweeps[0].rows;
    const work = sweeps.reduce(
      (sum, { cell, inputCount, nodeCount }) => sum + cell.work * (inputCount + nodeCount),
      0,
    );
    const scratchBytes = Math.max(...sweeps.map(({ cell }) => cell.scratchBytes));
    const wide = sweeps.some(({ nodeCount }) => nodeCount > 8 * CHUNK);

    // Samples never meet, so tasks of a few samples need no pause between depths. That keeps small calls quick.
    if (runtime.threads === 1 || !wide || sweeps.length * samples >= 2 * TILE * runtime.threads) {
      const size = runtime.threads === 1 ? CHUNK : TILE;
      const calls = sweeps.flatMap((sweep) => sweep.calls([0, sweep.inputCount], [0, sweep.nodeCount], size));
      return runtime.run(calls, samples * work, scratchBytes);
    }
    for (const calls of sideBySide(sweeps.map((sweep) => sweep.stages())))
      runtime.run(calls, samples * work, scratchBytes);
  }

  project(vector: number, projection: number): void {
    const at = INPUT_WORDS * this.inputCount++;
    this.inputs[at] = vector;
    this.inputs[at + 1] = projection;
  }

  /** Nodes come in the forest's order. A root's parent is 0. */
  step(depth: number, parent: number, projection: number, state: number): void {
    const at = NODE_WORDS * this.nodeCount++;
    this.nodes[at] = depth;
    this.nodes[at + 1] = parent;
    this.nodes[at + 2] = projection;
    this.nodes[at + 3] = state;
  }

  /** The projections, then each depth, in tasks of about one chunk of rows. */
  private stages(): Call[][] {
    const size = Math.ceil(CHUNK / this.rows.samples);
    const stages = [
      inPieces(this.inputCount, size, (first, count) => this.calls([first, count], [0, 0], CHUNK)).flat(),
    ];
    for (let first = 0, node = 1, parents = 1; first < this.nodeCount; node++) {
      const depth = this.nodes[NODE_WORDS * first];
      const parent = this.nodes[NODE_WORDS * node + 1];
      const deeper = node === this.nodeCount || this.nodes[NODE_WORDS * node] !== depth;
      if (!deeper && (parent === this.nodes[NODE_WORDS * (node - 1) + 1] || parents++ < size)) continue;
      (stages[depth + 1] ??= []).push(...this.calls([0, 0], [first, node - first], CHUNK));
      first = node;
      parents = 1;
    }
    return stages;
  }

  private calls(
    [firstInput, inputCount]: number[],
    [firstNode, nodeCount]: number[],
    sampleCount: number,
  ): Call[] {
    const { dimension, units } = this.cell;
    const { samples, masks, taped, rounded } = this.rows;
    const { kernel, recurrent, bias } = rounded ? this.cell.rounded() : this.cell.packed();
    const inputs = this.inputs.byteOffset + 4 * INPUT_WORDS * firstInput;
    const nodes = this.nodes.byteOffset + 4 * NODE_WORDS * firstNode;
    // prettier-ignore
    return inPieces(samples, sampleCount, (first, count) => [
      'lstmForward', dimension, units, kernel, recurrent, bias, Number(rounded), masks, Number(taped),
      inputs, inputCount, nodes, nodeCount, first, first + count,
    ]);
  }
}

/** Joins the stages of independent passes, so that each stage has more tasks to share out. */
export function sideBySide(passes: readonly (Call[] | undefined)[][]): Call[][] {
  const length = Math.max(...passes.map((stages) => stages.length));
  return Array.from({ length }, (_, stage) => passes.flatMap((stages) => stages[stage] ?? []));
}
