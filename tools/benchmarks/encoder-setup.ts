// What the benchmarks of text-encoder share. Run them with .cache/tfjs-node/node to train on tfjs-node.
import { join } from 'node:path';
import { fetchCheckpoint } from '@kbqa/checkpoints';
import type { Backend, Encoder, TrainOptions } from '@kbqa/text-encoder';
import { loadEncoder } from '@kbqa/text-encoder/node';

export const encoderOptions = (defaults: { epochs: string; rate: string; frozen?: string }) =>
  ({
    data: { type: 'string' },
    model: { type: 'string', default: 'sentence-transformers/all-MiniLM-L6-v2' },
    backend: { type: 'string' },
    threads: { type: 'string', default: '2' },
    epochs: { type: 'string', default: defaults.epochs },
    rate: { type: 'string', default: defaults.rate },
    frozen: { type: 'string', default: defaults.frozen ?? 'none' },
    'batch-size': { type: 'string', default: '32' },
    seed: { type: 'string', default: '1' },
    tuning: { type: 'boolean', default: false },
  }) as const;

type Values = Record<'model' | 'threads' | 'epochs' | 'rate' | 'frozen' | 'batch-size' | 'seed', string> & {
  data?: string;
  backend?: string;
};

export function textFile({ data }: Values, ...path: string[]): string {
  if (!data) throw new Error('Give the folder that holds text/ with --data.');
  return join(data, 'text', ...path);
}

export const openModel = async ({ model, threads, backend }: Values): Promise<Encoder> =>
  loadEncoder(await fetchCheckpoint(model), {
    threads: Number(threads),
    backend: backend as Backend | undefined,
  });

export const trainingOf = (values: Values): TrainOptions => ({
  ...{ epochs: Number(values.epochs), rate: Number(values.rate), batchSize: Number(values['batch-size']) },
  ...{
    frozenLayers: values.frozen === 'none' ? undefined : Number(values.frozen),
    seed: Number(values.seed),
  },
});

export function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** What the process has used so far. */
export const costs = () => ({
  cpuSeconds: cpuSeconds(),
  peakMB: (process.resourceUsage().maxRSS * 1024) / 1e6,
});

export const dot = (a: Float32Array, b: Float32Array): number => {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += a[at] * b[at];
  return sum;
};
