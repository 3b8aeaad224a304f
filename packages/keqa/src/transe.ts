import { InputError } from '@kbqa/kb-index';
import { Translations, type Kernels, type Norm } from '@kbqa/simd-kernels';
import { packWeights, readMetadata, unpackWeights, type Weights } from '@kbqa/training';
import { Rows, type GraphRows } from './transe-rows.js';

export interface Neighbour {
  id: string;
  distance: number;
}

/** The end of a fact that is to be predicted: its subject or its object. */
export type Side = 'head' | 'tail';

const FORMAT = 'kbqa TransE 1';

interface Description {
  dimension: number;
  norm: Norm;
  entities: Pick<Rows, 'ids' | 'trained'>;
  predicates: Pick<Rows, 'ids' | 'trained'>;
}

/** A vector for each entity and predicate, such that subject + predicate ≈ object (Bordes et al. 2013). */
export class TransE {
  readonly dimension: number;
  readonly norm: Norm;

  /** Use `trainTransE` or `TransE.fromBytes`. The rows and vectors are for this package's own use. */
  constructor(
    readonly rows: GraphRows,
    readonly vectors: Translations,
  ) {
    ({ dimension: this.dimension, norm: this.norm } = vectors.shape);
  }

  static fromBytes(bytes: Uint8Array, { kernels }: { kernels: Kernels }): TransE {
    const { format, description } = readMetadata(bytes);
    if (format !== FORMAT) {
      throw new InputError(`These bytes are not in the format "${FORMAT}". Train the vectors again.`);
    }
    const { entities, predicates, ...shape } = JSON.parse(description) as Description;
    const rows = {
      entities: new Rows(entities.ids, entities.trained),
      predicates: new Rows(predicates.ids, predicates.trained),
    };
    const vectors = vectorsFor(rows, kernels, shape);
    try {
      unpackWeights(bytes, weightsOf(vectors));
    } catch (error) {
      vectors.dispose();
      throw error;
    }
    return new TransE(rows, vectors);
  }

  /** A copy of the vector of an entity, or of a literal by its text. Its Euclidean length is 1. */
  entity(id: string): Float32Array | undefined {
    return this.copy('entities', id);
  }

  predicate(id: string): Float32Array | undefined {
    return this.copy('predicates', id);
  }

  /** Whether a fact with a known object trained this vector. If none did, the vector is a stand-in. */
  isTrained(kind: 'entity' | 'predicate', id: string): boolean {
    return this.rows[kind === 'entity' ? 'entities' : 'predicates'].findTrained(id) !== undefined;
  }

  /** ‖subject + predicate − object‖, which is small for a likely fact. It needs a vector for all three. */
  distance(subject: string, predicate: string, object: string): number | undefined {
    const point = this.expected('tail', subject, predicate);
    const first = this.rows.entities.find(object);
    if (!point || first === undefined) return undefined;
    return this.vectors.measureFrom([point], { first, count: 1 }, ([distance]) => distance)[0];
  }

  /** The likeliest objects, nearest first, known ones included. An id with no vector has none. */
  tails(subject: string, predicate: string, { limit = 10 } = {}): Neighbour[] {
    return this.nearest(this.expected('tail', subject, predicate), limit);
  }

  /** The likeliest subjects, as `tails` gives objects. */
  heads(predicate: string, object: string, { limit = 10 } = {}): Neighbour[] {
    return this.nearest(this.expected('head', object, predicate), limit);
  }

  /** Where one end of a fact should lie, given the entity at its other end. */
  expected(side: Side, entity: string, predicate: string): Float32Array | undefined {
    const step = this.predicate(predicate);
    const sign = side === 'tail' ? 1 : -1;
    return step && this.entity(entity)?.map((value, at) => value + sign * step[at]);
  }

  /** The safetensors layout, with the ids in its metadata. */
  toBytes(): Uint8Array {
    const { dimension, norm, rows, vectors } = this;
    const [entities, predicates] = [rows.entities, rows.predicates].map(({ ids, trained }) => ({
      ids,
      trained,
    }));
    const description = JSON.stringify({ dimension, norm, entities, predicates } satisfies Description);
    return packWeights(weightsOf(vectors), { format: FORMAT, description });
  }

  /** Gives the vectors' memory back to the kernels. */
  dispose(): void {
    this.vectors.dispose();
  }

  private copy(table: keyof GraphRows, id: string): Float32Array | undefined {
    const row = this.rows[table].find(id);
    return row === undefined ? undefined : this.vectors.vector(table, row).slice();
  }

  private nearest(point: Float32Array | undefined, limit: number): Neighbour[] {
    const { ids, trained } = this.rows.entities;
    if (!(limit >= 0)) throw new RangeError(`limit must be at least 0, but it is ${limit}.`);
    if (!point || trained === 0) return [];
    return this.vectors.measureFrom([point], { count: trained }, (distances) => {
      const furthest = distances.toSorted()[Math.min(Math.floor(limit), trained - 1)];
      const near: Neighbour[] = [];
      distances.forEach((distance, row) => distance <= furthest && near.push({ id: ids[row], distance }));
      return near.sort((a, b) => a.distance - b.distance).slice(0, limit);
    })[0];
  }
}

/** Vectors of zeros, one for each row. */
export function vectorsFor(
  { entities, predicates }: GraphRows,
  kernels: Kernels,
  { dimension, norm }: { dimension: number; norm: Norm },
): Translations {
  return new Translations(kernels, {
    entities: entities.ids.length,
    predicates: predicates.ids.length,
    dimension,
    norm,
  });
}

function weightsOf({ values, width, shape: { entities, predicates } }: Translations): Weights[] {
  return [
    { name: 'entities', rows: entities, columns: width, values: values.subarray(0, entities * width) },
    { name: 'predicates', rows: predicates, columns: width, values: values.subarray(entities * width) },
  ];
}
