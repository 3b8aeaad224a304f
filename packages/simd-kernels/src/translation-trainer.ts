import { inPieces, type Call } from './runtime.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import type { Translations } from './translations.js';
import { Workspace } from './workspace.js';

export interface MarginSettings {
  /** How many false triples follow each true one. */
  negatives: number;
  /** How much nearer than each of them the true one should be. */
  margin: number;
  rate: number;
}

/** Where AdaGrad's sums of squared gradients start. From zero, the least rounding error would take a full step. */
export const FIRST_SQUARE = 0.01;
/** Fixed, so that the loss is summed in one order at any thread count. */
const TASK_FACTS = 128;

/**
 * Lowers the margin loss of TransE by AdaGrad, and keeps entities at length 1. AdaGrad leaves a row with no
 * gradient alone, so a step visits only the rows of its batch and still equals the dense step.
 */
export class TranslationTrainer {
  private readonly squares: Float32Array;
  /** A word for each row, in which the kernel keeps its place. */
  private readonly latest: number;
  private readonly memory: Workspace;

  constructor(
    private readonly vectors: Translations,
    private readonly settings: MarginSettings,
  ) {
    checkCounts({ negatives: settings.negatives }, 1);
    if (!(settings.margin > 0)) throw new RangeError(`margin must be above 0, but it is ${settings.margin}.`);
    this.memory = new Workspace(vectors.kernels.runtime);
    this.squares = this.memory.floats(vectors.values.length).fill(FIRST_SQUARE);
    this.latest = this.memory.zeros(vectors.values.length / vectors.width);
  }

  /** Takes one step, and gives the summed loss before it. A triple is a subject's, a predicate's and an object's row. */
  step(triples: Uint32Array): number {
    const { kernels, values, width, shape } = this.vectors;
    const { negatives, margin, rate } = this.settings;
    const facts = Math.floor(triples.length / (3 * (1 + negatives)));
    const count = facts * (1 + negatives);
    checkLength('triples', triples, count, 3);
    return Workspace.during(kernels.runtime, (workspace) => {
      const rows = this.rowsOf(workspace, triples).byteOffset;
      const gradients = [workspace.reserve(count * width), workspace.reserve(count)];
      const losses = workspace.floats(Math.ceil(facts / TASK_FACTS));
      const measuring = inPieces(facts, TASK_FACTS, (first, size): Call => {
        const model = [values.byteOffset, width, shape.norm, margin];
        const loss = losses.byteOffset + (4 * first) / TASK_FACTS;
        return ['marginLoss', rows, first, size, 1 + negatives, ...model, ...gradients, loss];
      });
      kernels.runtime.run(measuring, 3 * count * width);

      const owners = 2 ** Math.ceil(Math.log2(kernels.threads));
      const descending = inPieces(owners, 1, (owner): Call => {
        const model = [values.byteOffset, this.squares.byteOffset, width, shape.entities, rate];
        return ['descendRows', rows, count, owner, owners, ...model, ...gradients, this.latest];
      });
      kernels.runtime.run(descending, 3 * count * width, 4 * (width + 2 * triples.length + 1));
      return losses.reduce((sum, loss) => sum + loss, 0);
    });
  }

  dispose(): void {
    this.memory.free();
  }

  /** The triples in kernel memory, with each predicate's row counted on from the last entity's. */
  private rowsOf(workspace: Workspace, triples: Uint32Array): Uint32Array {
    const { entities, predicates } = this.vectors.shape;
    const rows = workspace.words(triples.length);
    for (let at = 0; at < triples.length; at += 3) {
      rows[at] = checkRow('entities', triples[at], entities);
      rows[at + 1] = checkRow('predicates', triples[at + 1], predicates) + entities;
      rows[at + 2] = checkRow('entities', triples[at + 2], entities);
    }
    return rows;
  }
}
