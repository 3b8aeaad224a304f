import type { PretrainedConfig } from '@huggingface/transformers';
import { InputError } from '@kbqa/kb-index';
import { availableParallelism } from 'node:os';
import { basename, dirname } from 'node:path';
import type { Peer } from './peer.js';
import type { Sequence } from './tokenizer.js';

export interface Tensor<Data = Float32Array> {
  data: Data;
  dims: readonly number[];
}

export type Inputs = Record<string, Tensor<Float32Array | BigInt64Array | Int32Array>>;

/** One ONNX graph, ready to run. */
export interface Session {
  /** Inputs that the graph does not take are left out. */
  run(inputs: Inputs): Promise<Record<string, Tensor>>;
  readonly outputNames: readonly string[];
  dispose(): Promise<void>;
}

/** ONNX Runtime's session, which the peer does not type. */
interface RuntimeSession {
  inputNames: string[];
  outputNames: string[];
  run(inputs: Record<string, unknown>): Promise<Record<string, Tensor>>;
}

/** A single text is too little work to share among more. */
const MOST_DEFAULT_THREADS = 8;

interface Settings {
  threads?: number;
  /** Whether this processor needs the slower int8 products. */
  overflows?: boolean;
}

export async function openSession(
  peer: Peer,
  file: string,
  { threads, overflows }: Settings,
): Promise<Session> {
  const model = await peer.PreTrainedModel.from_pretrained(dirname(file), {
    config: { model_type: 'custom' } as PretrainedConfig,
    subfolder: '',
    model_file_name: basename(file, '.onnx'),
    dtype: 'fp32',
    device: 'cpu',
    local_files_only: true,
    session_options: {
      intraOpNumThreads: threads ?? Math.min(availableParallelism(), MOST_DEFAULT_THREADS),
      // Each length of text would get a plan of its own, which is never freed.
      enableMemPattern: false,
      extra: {
        session: {
          // Idle threads that spin take the cores from the next model and from the caller.
          intra_op: { allow_spinning: '0' },
          x64quantprecision: overflows ? '1' : '0',
        },
        // On a CPU, that fused operator is five times as slow as its two parts.
        optimization: { disable_specified_optimizers: 'SkipLayerNormFusion' },
      },
    },
  }).catch((cause: Error) => {
    const advice = 'The model cannot be loaded. If it is in the cache, delete its folder.';
    throw new InputError(`${advice} ${cause.message}`, { file, cause });
  });
  const session = (model.sessions as Record<string, RuntimeSession>).model;
  const tensorOf = ({ data, dims }: Inputs[string]): unknown => {
    const type = data instanceof Float32Array ? 'float32' : data instanceof Int32Array ? 'int32' : 'int64';
    return new peer.Tensor(type, data, [...dims]).ort_tensor;
  };
  let disposing: Promise<unknown> | undefined;
  return {
    outputNames: session.outputNames,
    run(inputs) {
      const taken = session.inputNames.filter((name) => name in inputs);
      return session.run(Object.fromEntries(taken.map((name) => [name, tensorOf(inputs[name])])));
    },
    async dispose() {
      await (disposing ??= model.dispose());
    },
  };
}

export const rowOf = (values: readonly number[]): Tensor<BigInt64Array> => ({
  data: BigInt64Array.from(values, BigInt),
  dims: [1, values.length],
});

/** One text a run needs no padding, and nothing beside it can change how its numbers are rounded. */
export const inputsOf = ({ ids, offset, isPair }: Sequence): Inputs => ({
  input_ids: rowOf(ids),
  token_type_ids: rowOf(ids.map((_, position) => (isPair && position >= offset ? 1 : 0))),
  attention_mask: rowOf(ids.map(() => 1)),
});

/** Views of a tensor, one for each token. */
export function rowsOf({ data, dims: [, tokens, width] }: Tensor): Float32Array[] {
  return Array.from({ length: tokens }, (_, token) => data.subarray(token * width, (token + 1) * width));
}
