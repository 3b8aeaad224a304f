import { InputError } from '@kbqa/kb-index';
import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import { bytesOf, createRandom, deriveSeed, floatsOf, packTensors, type StoredTensor } from '@kbqa/training';

export interface Weight extends Parameter {
  readonly shape: readonly number[];
  /** The tensors that it is saved as: several, for matrices that are stacked to be multiplied at once. */
  readonly parts: readonly string[];
  /** Whether it was made here, since the checkpoint lacked it. */
  readonly isNew: boolean;
}

/** How a weight that the checkpoint lacks starts: at random as in BERT, at one number, or at given numbers. */
export type Start = 'random' | number | ArrayLike<number>;

/** A layer's matrix, as [outputs, inputs], and its bias. */
export interface Dense {
  weight: Parameter;
  bias?: Parameter;
}

export interface Norm {
  weight: Parameter;
  bias: Parameter;
}

const BODY = /^(embeddings|encoder|pooler)\./;
/** The bound of a uniform distribution with BERT's standard deviation. */
const RANDOM_BOUND = 0.02 * Math.sqrt(3);

/** A checkpoint's tensors, named without the prefix `bert.` or `tapas.`. Those never asked for are only kept. */
export class WeightStore {
  private readonly loaded = new Map<string, Weight>();
  private readonly stored = new Map<string, StoredTensor>();

  constructor(
    private readonly kernels: Kernels,
    tensors: ReadonlyMap<string, StoredTensor>,
  ) {
    for (const [name, tensor] of tensors) {
      const plain = name.replace(/^(bert|tapas)\./, '');
      this.stored.set(
        plain.replace(/Norm\.gamma$/, 'Norm.weight').replace(/Norm\.beta$/, 'Norm.bias'),
        tensor,
      );
    }
  }

  /** The weights in use, which are those that training can change. */
  get inUse(): Weight[] {
    return [...this.loaded.values()];
  }

  get names(): string[] {
    return [...this.loaded.keys(), ...this.stored.keys()];
  }

  shapeOf(name: string): readonly number[] | undefined {
    return (this.loaded.get(name) ?? this.stored.get(name))?.shape;
  }

  /** The weight of this name. With a `start`, it is made if the checkpoint lacks it. */
  get(name: string, shape: readonly number[], start?: Start): Weight {
    return this.stack([name], shape, start);
  }

  /** `NAME.weight` and `NAME.bias`, as PyTorch names them. A new bias starts at 0. */
  dense(name: string | readonly string[], outputs: number, inputs: number, start?: Start): Required<Dense> {
    const parts = (suffix: string) => [name].flat().map((part) => `${part}.${suffix}`);
    return {
      weight: this.stack(parts('weight'), [outputs, inputs], start),
      bias: this.stack(parts('bias'), [outputs], start === undefined ? undefined : 0),
    };
  }

  norm(name: string, width: number, { create = false } = {}): Norm {
    return {
      weight: this.get(`${name}.weight`, [width], create ? 1 : undefined),
      bias: this.get(`${name}.bias`, [width], create ? 0 : undefined),
    };
  }

  /** Frees the weights whose names start so, and leaves them out of what is saved. */
  remove(prefix: string): void {
    for (const name of this.names.filter((name) => name.startsWith(prefix))) {
      const weight = this.loaded.get(name);
      if (weight) this.kernels.release(weight);
      this.loaded.delete(name);
      this.stored.delete(name);
    }
  }

  /** Copies the tensors that are not in use, so that the file which they came from can be collected. */
  detach(): void {
    for (const [name, tensor] of this.stored) {
      this.stored.set(name, { ...tensor, bytes: new Uint8Array(tensor.bytes) });
    }
  }

  /** Beside a head, transformers looks for the body under its model's prefix. */
  pack(modelType: string): Uint8Array {
    const tensors = [...this.stored];
    for (const { parts, shape, values } of this.loaded.values()) {
      const size = values.length / parts.length;
      parts.forEach((name, part) => {
        const bytes = bytesOf(values.subarray(part * size, (part + 1) * size));
        tensors.push([name, { dtype: 'F32', shape, bytes }]);
      });
    }
    const prefix = tensors.every(([name]) => BODY.test(name)) ? '' : `${modelType}.`;
    const named = tensors.map(([name, tensor]) => [BODY.test(name) ? prefix + name : name, tensor] as const);
    return packTensors(new Map(named), { format: 'pt' });
  }

  private stack(parts: readonly string[], shape: readonly number[], start?: Start): Weight {
    const [name] = parts;
    const isNew = start !== undefined && !this.shapeOf(name);
    const known = this.loaded.get(name);
    if (!isNew) for (const part of known ? [name] : parts) this.checkShape(part, shape);
    if (known) return known;

    const size = shape.reduce((product, length) => product * length, 1);
    const columns = shape.at(-1) ?? 1;
    const sources = parts.map((part) => {
      const tensor = this.stored.get(part);
      const values = tensor ? floatsOf(tensor) : startOf(part, size, start ?? 0);
      if (values.length === size) return values;
      throw new InputError(`"${part}" holds ${values.length} numbers, but its shape needs ${size}.`);
    });
    const sparse = name === WORDS;
    const parameter = this.kernels.parameter(name, (parts.length * size) / columns, columns, { sparse });
    sources.forEach((values, part) => parameter.values.set(values, part * size));
    for (const part of parts) this.stored.delete(part);
    const weight = Object.assign(parameter, { shape, parts, isNew });
    this.loaded.set(name, weight);
    return weight;
  }

  private checkShape(name: string, shape: readonly number[]): void {
    const found = this.shapeOf(name);
    if (!found) throw new InputError(`The checkpoint has no "${name}". It belongs to another kind of model.`);
    if (found.join() !== shape.join()) {
      throw new InputError(`The checkpoint's "${name}" is [${found.join(', ')}], not [${shape.join(', ')}].`);
    }
  }
}

/** A batch touches few of its rows, so only those are updated. */
export const WORDS = 'embeddings.word_embeddings.weight';

function startOf(name: string, size: number, start: Start): ArrayLike<number> {
  if (typeof start === 'number') return new Float32Array(size).fill(start);
  if (start !== 'random') return start;
  const random = createRandom(deriveSeed(0, name));
  return new Float32Array(size).map(() => (2 * random.next() - 1) * RANDOM_BOUND);
}
