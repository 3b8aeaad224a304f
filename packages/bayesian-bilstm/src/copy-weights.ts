import * as tf from '@tensorflow/tfjs-core';
import type { BayesianBiLstm } from './bayesian-bilstm.js';
import type { BayesianEncoder } from './bayesian-encoder.js';

/** With the same `keep` and `seed`, the layer then gives the encoder's samples. */
export function copyToLayer(encoder: BayesianEncoder, layer: BayesianBiLstm): void {
  const weights = matchingWeights(encoder, layer);
  tf.tidy(() =>
    layer.setWeights(
      weights.map(({ shape }, index) => tf.tensor(encoder.parameters[index].values.slice(), shape)),
    ),
  );
}

export function copyToEncoder(layer: BayesianBiLstm, encoder: BayesianEncoder): void {
  matchingWeights(encoder, layer).forEach((weight, index) =>
    encoder.parameters[index].values.set(weight.dataSync()),
  );
  encoder.refresh();
}

function matchingWeights(encoder: BayesianEncoder, layer: BayesianBiLstm): tf.Tensor[] {
  if (!layer.built) throw new Error(`${layer.name} has no weights yet. Add it to a model, or apply it once.`);
  const weights = layer.getWeights();
  const layerSize = `${weights[0].shape[0]} inputs and ${layer.units} units`;
  const encoderSize = `${encoder.embedding.columns} inputs and ${encoder.size / 2} units`;
  if (layerSize !== encoderSize)
    throw new RangeError(`The layer has ${layerSize}, but the encoder has ${encoderSize}.`);
  return weights;
}
