import { BayesianEncoder, createEmbedding, type Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { featureNames } from '@kbqa/candidate-gen';
import { FeatureNetwork, stackRows, type FeatureTape } from '@kbqa/joint-scorer';
import type { Kernels, Parameter } from '@kbqa/simd-kernels';
import { createRandom, deriveSeed } from '@kbqa/training';
import type { Input } from './encoding.js';
import type { Settings } from './settings.js';

const FEATURE_UNITS = 16;
const EMBEDDING_DEVIATION = 0.3;

/** The trainable parts: one embedding, an encoder each for contexts and paths, and the feature network. */
export class Network {
  readonly embedding: Parameter;
  readonly contextEncoder: BayesianEncoder;
  readonly pathEncoder: BayesianEncoder;
  readonly parameters: readonly Parameter[];
  private readonly featureNetwork: FeatureNetwork | undefined;

  constructor(
    readonly kernels: Kernels,
    readonly settings: Settings,
    readonly vocabulary: Vocabulary,
    /** Pass 0 when saved weights are about to replace the random ones. */
    deviation = EMBEDDING_DEVIATION,
  ) {
    const { seed, dimension, units, keep, precision } = settings;
    const { size } = vocabulary;
    this.embedding = createEmbedding(kernels, { size, dimension, seed, deviation });
    const encoder = (name: string, cacheBytesPerSample?: number): BayesianEncoder =>
      new BayesianEncoder(kernels, this.embedding, {
        name,
        units,
        keep,
        precision,
        cacheBytesPerSample,
        seed: deriveSeed(seed, name),
      });
    this.contextEncoder = encoder('contexts');
    // Each path is encoded once, so a cache would never be read.
    this.pathEncoder = encoder('paths', 0);
    const features = featureNames(settings.features).length;
    const random = createRandom(deriveSeed(seed, 'features'));
    if (features > 0)
      this.featureNetwork = new FeatureNetwork(kernels, features, FEATURE_UNITS, () => random.next());
    this.parameters = [
      this.embedding,
      ...this.contextEncoder.parameters,
      ...this.pathEncoder.parameters,
      ...(this.featureNetwork?.parameters ?? []),
    ];
  }

  /** What features and priors add to the score of each cell, question after question. */
  bonuses(inputs: readonly Pick<Input, 'features' | 'priors'>[]): FeatureTape {
    const priors = inputs.flatMap((input) => input.priors);
    if (!this.featureNetwork) return { scores: Float32Array.from(priors), backward: () => undefined };
    const tape = this.featureNetwork.forward(stackRows(inputs.map(({ features }) => features)));
    priors.forEach((prior, cell) => (tape.scores[cell] += prior));
    return tape;
  }

  dispose(): void {
    this.contextEncoder.dispose();
    this.pathEncoder.dispose();
    this.featureNetwork?.dispose();
    this.kernels.release(this.embedding);
  }
}
