// Trains the layer on tfjs-node's backend and again on the fused kernels, and prints both results as JSON.
// tfjs-node.test.ts runs it in a process of its own, since the binding may need a preloaded library.
import { createRequire } from 'node:module';
import { stdout } from 'node:process';
import * as tf from '@tensorflow/tfjs-core';
import { layers, sequential } from '@tensorflow/tfjs-layers';
import { BayesianBiLstm } from '../src/index.ts';

// Unlike `import`, `require` searches NODE_PATH, where .ci/install-tfjs-node puts the package.
createRequire(import.meta.url)('@tensorflow/tfjs-node');

async function trainOn(backend) {
  await tf.setBackend(backend);
  // The label says whether the first step's first number is above the last step's.
  const steps = tf.randomUniform([64, 5, 8], -1, 1, 'float32', 1);
  const labels = tf.tensor(steps.arraySync().map((sequence) => [Number(sequence[0][0] > sequence[4][0])]));
  const model = sequential({
    layers: [
      new BayesianBiLstm({ units: 16, keep: 0.9, seed: 1, inputShape: [5, 8] }),
      layers.dense({ units: 1, activation: 'sigmoid', kernelInitializer: 'zeros' }),
    ],
  });
  model.compile({ optimizer: tf.train.adam(0.02, 0.9, 0.999, 1e-4), loss: 'binaryCrossentropy' });
  const { history } = await model.fit(steps, labels, {
    epochs: 25,
    batchSize: 32,
    shuffle: false,
    verbose: 0,
  });
  const { kernelNames, result } = await tf.profile(() => model.predict(steps));
  return {
    backend: tf.getBackend(),
    fused: kernelNames.includes('FusedBiLstm'),
    losses: history.loss,
    numbers: [result, ...model.getWeights()].flatMap((tensor) => [...tensor.dataSync()]),
  };
}

stdout.write(JSON.stringify([await trainOn('tensorflow'), await trainOn('cpu')]));
