import type { FeatureGroup, ReaderOptions } from '@kbqa/candidate-gen';
import type { Objective } from '@kbqa/joint-scorer';
import type { DistanceWeights, SpaceOptions, StepOptions, TransEOptions } from '@kbqa/keqa';
import type { OptimiserSettings } from '@kbqa/training';

/** Every choice that shapes a model. A preset is one set of them. */
export interface Settings extends Objective {
  seed: number;
  /** How questions are matched against names. */
  matching: ReaderOptions['matching'];
  features: FeatureGroup[];
  /** The power of its number of facts by which an entity is favoured over its namesakes. */
  factCountPrior: number;
  /** Whether the encoders read stems in place of words. */
  stems: boolean;
  wordVectors: 'glove' | 'random';
  dimension: number;
  units: number;
  /** The share of inputs and outputs that dropout keeps. */
  keep: number;
  /** The share of a training context's words that are replaced by the unknown word. */
  wordDropout: number;
  /** Whether a subject with few predicates borrows wrong ones from others of its kind, in training. */
  addedNegatives: boolean;
  /** Whether generated questions join the labelled ones. With no labels they always do. */
  generate: boolean;
  optimiser: OptimiserSettings;
  epochs: number;
  batchSize: number;
  /** Weight samples for each question. */
  samples: number;
  /** Computes features only for candidates that the encoders put within this margin of the best. Null keeps all. */
  shortlistMargin: number | null;
  /** The bits in each factor of the encoders' products when answering. */
  precision: 16 | 32;
  /** Samples only candidates within this margin of the best at mean weights. Null samples all. */
  raceMargin: number | null;
  /** Draws only a few samples when the pass at mean weights leaves less doubt than this. */
  settledDoubt: number;
  /** With these, KEQA scores the candidates. */
  keqa?: KeqaSettings;
}

export interface KeqaSettings
  extends Pick<StepOptions, 'nameDropout' | 'contrast'>, Pick<SpaceOptions, 'spread'> {
  transE: Pick<TransEOptions, 'epochs' | 'margin' | 'norm' | 'rate' | 'negatives'> & { dimension: number };
  /** Where enough labelled questions are held out, training replaces them with the ones that suit those best. */
  weights: DistanceWeights;
}

export type Preset = 'default' | 'paper' | 'keqa';

const DEFAULT: Settings = {
  seed: 1,
  matching: 'forgiving',
  features: ['mention', 'wording', 'usage'],
  factCountPrior: 0,
  stems: true,
  wordVectors: 'random',
  dimension: 64,
  units: 64,
  keep: 0.8,
  wordDropout: 0.05,
  softmax: 'joint',
  none: true,
  hiding: 0.1,
  batchNegatives: true,
  addedNegatives: true,
  generate: true,
  optimiser: { kind: 'adam', rate: 0.012, finalRate: 0.02, clipNorm: 5 },
  epochs: 3,
  batchSize: 256,
  samples: 20,
  shortlistMargin: 7,
  precision: 16,
  raceMargin: 6,
  settledDoubt: 0.05,
};

export const PRESETS: Record<Preset, Settings> = {
  default: DEFAULT,
  paper: {
    seed: 1,
    matching: 'n-gram',
    features: [],
    factCountPrior: 0,
    stems: false,
    wordVectors: 'glove',
    dimension: 128,
    units: 128,
    keep: 0.8,
    wordDropout: 0,
    softmax: 'pooled',
    none: false,
    hiding: 0,
    batchNegatives: false,
    addedNegatives: false,
    generate: false,
    optimiser: { kind: 'sgd', rate: 0.1, sum: true, clipNorm: 10 },
    epochs: 3,
    batchSize: 192,
    samples: 20,
    shortlistMargin: null,
    precision: 16,
    raceMargin: null,
    settledDoubt: 0,
  },
  keqa: {
    ...DEFAULT,
    // The usage features bring a prior for paths with many labels, which the predicate model favours already.
    features: ['mention', 'wording'],
    epochs: 4,
    addedNegatives: false,
    keqa: {
      transE: { dimension: 64 },
      spread: 1,
      nameDropout: 0.3,
      contrast: { predicate: 10, reach: 9 },
      weights: { predicate: 10, head: 0.5, tail: 1, name: 4, label: 3, reach: 16 },
    },
  },
};
