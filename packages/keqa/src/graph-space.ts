import {
  isInverse,
  pathKey,
  predicateOf,
  type Entity,
  type Fact,
  type KnowledgeBase,
  type Path,
} from '@kbqa/kb-index';
import { createRandom, deriveSeed, type Weights } from '@kbqa/training';
import { idOf } from './transe-rows.js';
import type { TransE } from './transe.js';
import { addScaled, scaleTo } from './vectors.js';

/** A chain keeps close to the sum of its steps, so that what is learned of them carries over. */
const CHAIN_SPREAD = 0.25;

export interface SpaceOptions {
  /**
   * TransE gives nearly one vector to predicates that join the same kinds of thing, and zero to a chain that goes
   * there and back. Above 0, each predicate is scaled to length 1 and moved this far in a random direction, and a
   * chain less far.
   */
  spread?: number;
  seed?: number;
}

/**
 * What KEQA keeps of TransE: each predicate's vector, and the centres of its subjects' and its objects' vectors.
 *
 * No entity keeps a vector of its own. That vector is made by the entity's known values alone, so it would tell
 * which of them are known, and an entity added later would have none.
 */
export class GraphSpace {
  readonly weights: readonly [vectors: Weights, subjects: Weights, objects: Weights];
  private readonly rows: ReadonlyMap<string, number>;
  private readonly paths = new WeakMap<Path, Float32Array>();

  /** All zeros, for saved weights to fill. */
  constructor(
    readonly predicates: readonly string[],
    readonly dimension: number,
    private readonly options: SpaceOptions = {},
  ) {
    const rows = predicates.length;
    const table = (name: string): Weights => {
      return { name: `space/${name}`, rows, columns: dimension, values: new Float32Array(rows * dimension) };
    };
    this.weights = [table('predicates'), table('subjects'), table('objects')];
    this.rows = new Map(predicates.map((id, row) => [id, row]));
  }

  static from(
    transE: TransE,
    predicates: readonly string[],
    facts: Iterable<Fact>,
    options?: SpaceOptions,
  ): GraphSpace {
    const space = new GraphSpace(predicates, transE.dimension, options);
    const [vectors, subjects, objects] = space.weights;
    const add = (table: Weights, predicate: string, vector?: Float32Array): void => {
      if (vector) addScaled(space.row(table, predicate), 0, 1, vector, 0, vector.length);
    };
    for (const [subject, predicate, object] of facts) {
      if (object === null) continue;
      add(subjects, predicate, transE.entity(subject));
      add(objects, predicate, transE.entity(idOf(object)));
    }
    for (const predicate of predicates) {
      add(vectors, predicate, transE.predicate(predicate));
      space.spreadOut(space.row(vectors, predicate), predicate);
      for (const table of [subjects, objects]) scaleTo(space.row(table, predicate), 1);
    }
    return space;
  }

  /** The sum of its steps' vectors, where an inverse step is its predicate's vector negated. */
  path(path: Path): Float32Array {
    let sum = this.paths.get(path);
    if (!sum) {
      this.paths.set(path, (sum = new Float32Array(this.dimension)));
      for (const step of path)
        addScaled(sum, 0, isInverse(step) ? -1 : 1, this.row(this.weights[0], step), 0, this.dimension);
      if (path.length !== 1) this.spreadOut(sum, pathKey(path), CHAIN_SPREAD);
    }
    return sum;
  }

  /** Places each entity among those that share its predicates, whether or not their values are known. */
  async entities(kb: KnowledgeBase, entities: Iterable<Entity>): Promise<Map<Entity, Float32Array>> {
    const distinct = [...new Set(entities)];
    const steps = await kb.steps(distinct);
    return new Map(distinct.map((entity, at) => [entity, this.place(steps[at])]));
  }

  private place(steps: readonly string[]): Float32Array {
    const [, subjects, objects] = this.weights;
    // An inverse step exists only where a value is known, so it counts only for an entity with no fact of its own.
    const own = steps.filter((step) => !isInverse(step));
    const [table, counted] = own.length > 0 ? [subjects, own] : [objects, steps];
    const sum = new Float32Array(this.dimension);
    for (const step of counted) addScaled(sum, 0, 1, this.row(table, step), 0, this.dimension);
    scaleTo(sum, 1);
    return sum;
  }

  /** Gives a vector length 1, after a move of `share` times the spread in a direction of its own. */
  private spreadOut(vector: Float32Array, key: string, share = 1): void {
    const { spread = 0, seed = 1 } = this.options;
    if (spread === 0) return;
    const random = createRandom(deriveSeed(seed, key));
    const own = vector.map(() => random.next() - 0.5);
    scaleTo(own, share * spread);
    scaleTo(vector, 1);
    addScaled(vector, 0, 1, own, 0, own.length);
    scaleTo(vector, 1);
  }

  /** A predicate that came after training has zeros. */
  private row({ values }: Weights, step: string): Float32Array {
    const row = this.rows.get(predicateOf(step));
    const { dimension } = this;
    return row === undefined
      ? new Float32Array(dimension)
      : values.subarray(row * dimension, (row + 1) * dimension);
  }
}
