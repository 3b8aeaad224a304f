// Prints, as JSON, the kernels' GFLOP/s beside the SIMD limit, and the layer beside tf.layers.lstm on each backend.
//
//   npx tsx --conditions=@kbqa/source tools/benchmarks/kernels.ts [--threads N]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { BayesianBiLstm, BayesianEncoder, createEmbedding } from '@kbqa/bayesian-bilstm';
import type { Kernels } from '@kbqa/simd-kernels';
import { createKernels } from '@kbqa/simd-kernels/node';
import '@tensorflow/tfjs-backend-cpu';
import '@tensorflow/tfjs-backend-wasm';
import * as tf from '@tensorflow/tfjs-core';
import { layers } from '@tensorflow/tfjs-layers';

/** The size of the paper's BiLSTM, on a batch of short questions. */
const SIZE = { batch: 128, steps: 8, dimension: 128, units: 128 };
const SAMPLES = 20;

const rounded = (value: number) => Number(value.toPrecision(3));

/** The median time of one call, after a warm-up. */
function milliseconds(call: () => unknown): number {
  const timesFor = (duration: number) => {
    const times: number[] = [];
    for (const end = performance.now() + duration; times.length === 0 || performance.now() < end;) {
      const start = performance.now();
      call();
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b);
  };
  timesFor(300);
  const times = timesFor(700);
  return times[times.length >> 1];
}

/** Counts the operations of matrix products only, although the time includes gates and copies. */
function gigaflops(kernels: Kernels) {
  const rate = (operations: number, call: () => unknown) => rounded(operations / milliseconds(call) / 1e6);
  const { batch, steps, dimension, units } = SIZE;

  // A round is twelve instructions on four lanes.
  const rounds = 100_000;
  const calls = Array.from({ length: 16 * kernels.threads }, () => ['arithmeticOnly', rounds] as const);
  const shape = { rows: batch * steps, inner: dimension, columns: 4 * units };
  const a = kernels.floats(shape.rows * shape.inner).fill(1);
  const b = kernels.floats(shape.inner * shape.columns).fill(1);
  const out = kernels.floats(shape.rows * shape.columns);

  // No token occurs twice and nothing is cached, so no arithmetic is spared.
  const sequences = Array.from({ length: batch }, (_, row) =>
    Array.from({ length: steps }, (_, step) => row * steps + step),
  );
  const embedding = createEmbedding(kernels, { size: batch * steps, dimension, seed: 1, deviation: 1 });
  const [encoder, roundedEncoder] = ([32, 16] as const).map(
    (precision) =>
      new BayesianEncoder(kernels, embedding, {
        name: 'encoder',
        units,
        keep: 0.8,
        seed: 1,
        cacheBytesPerSample: 0,
        precision,
      }),
  );
  const pass = 2 * batch * 2 * (steps * dimension + (steps - 1) * units) * 4 * units;
  const gradient = new Float32Array(batch * encoder.size).fill(1);
  return {
    threads: kernels.threads,
    simdLimit: rate(calls.length * rounds * 48, () => kernels.runtime.run(calls, Infinity, 64)),
    matmul: rate(2 * shape.rows * shape.inner * shape.columns, () => kernels.matmul(a, b, shape, out)),
    encode: rate(SAMPLES * pass, () => encoder.encode(sequences, { samples: SAMPLES })),
    encode16Bit: rate(SAMPLES * pass, () => roundedEncoder.encode(sequences, { samples: SAMPLES })),
    forwardAndBackward: rate(3 * pass, () => encoder.forward(sequences, 1).backward(gradient)),
  };
}

function layerMilliseconds(layer: layers.Layer) {
  const x = tf.randomUniform([SIZE.batch, SIZE.steps, SIZE.dimension], -1, 1, 'float32', 1);
  const forward = () => layer.apply(x) as tf.Tensor;
  const backward = () => Object.values(tf.variableGrads(() => tf.sum(forward())).grads);
  const time = (run: () => tf.Tensor[]) =>
    rounded(milliseconds(() => tf.tidy(() => run().forEach((tensor) => tensor.dataSync()))));
  const times = { forward: time(() => [forward()]), forwardAndBackward: time(backward) };
  layer.dispose();
  return times;
}

async function layersOn(backend: string) {
  if (!(await tf.setBackend(backend))) throw new Error(`The ${backend} backend did not start.`);
  const { units } = SIZE;
  const lstm = layers.lstm({ units, recurrentActivation: 'sigmoid', recurrentInitializer: 'glorotUniform' });
  return {
    backend,
    bayesianBiLstm: layerMilliseconds(new BayesianBiLstm({ units, seed: 1 })),
    tfLayersLstm: layerMilliseconds(layers.bidirectional({ layer: lstm, mergeMode: 'concat' })),
  };
}

/** tfjs-node runs in the Node that .ci/install-tfjs-node sets up, if that was run. */
function layersOnTfjsNode(): unknown[] {
  const node = fileURLToPath(new URL('../../.cache/tfjs-node/node', import.meta.url));
  if (!existsSync(node)) return [];
  const flags = ['--import=tsx', '--conditions=@kbqa/source', fileURLToPath(import.meta.url), '--tfjs-node'];
  return [JSON.parse(execFileSync(node, flags, { encoding: 'utf8', stdio: 'pipe' })) as unknown];
}

async function measure(threads: number) {
  const rates = [];
  for (const count of new Set([1, threads])) {
    const kernels = await createKernels({ threads: count });
    rates.push(gigaflops(kernels));
    kernels.dispose();
  }
  // The layer runs as it does with no set-up, on one thread, like the cpu and wasm backends themselves.
  return {
    size: SIZE,
    gigaflops: rates,
    layerMilliseconds: [await layersOn('cpu'), await layersOn('wasm'), ...layersOnTfjsNode()],
  };
}

const { values } = parseArgs({ options: { threads: { type: 'string' }, 'tfjs-node': { type: 'boolean' } } });
if (values['tfjs-node']) createRequire(import.meta.url)('@tensorflow/tfjs-node');
const threads = Number(values.threads ?? Math.min(availableParallelism(), 4));
console.log(
  JSON.stringify(values['tfjs-node'] ? await layersOn('tensorflow') : await measure(threads), null, 2),
);
