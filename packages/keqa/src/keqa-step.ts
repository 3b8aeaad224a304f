import type { Span } from '@kbqa/candidate-gen';
import type { Path } from '@kbqa/kb-index';
import { createRandom, deriveSeed } from '@kbqa/training';
import type { DistanceWeights } from './joint-distance.js';
import { contrastLoss, regressionLoss, taggingLoss } from './keqa-losses.js';
import type { Keqa } from './keqa.js';
import type { QuestionModel } from './question-model.js';

/** A training question. One that should be declined has its tokens alone. */
export interface KeqaExample {
  tokens: readonly number[];
  /** Equal paths should be one array, or they count as each other's rivals. */
  path?: Path;
  /** The subject's vector. */
  head?: Float32Array;
  mention?: Span;
  /** The subject's other paths. */
  rivals?: readonly Path[];
}

export interface StepOptions {
  /** The id of the unknown word, and the shares of a mention's words and of the others that become it. */
  unknown: number;
  nameDropout: number;
  wordDropout: number;
  /** Adds a loss that keeps p̂ away from wrong paths. With null, training is by regression alone, as in the paper. */
  contrast: Pick<DistanceWeights, 'predicate' | 'reach'> | null;
}

/** Lines 1 to 9 of Algorithm 1 over one batch. It gives the summed loss, and adds to the gradients. */
export function keqaStep(
  keqa: Keqa,
  batch: readonly KeqaExample[],
  seed: number,
  options: StepOptions,
): number {
  const { kernels, space } = keqa;
  const { unknown, nameDropout, wordDropout, contrast } = options;
  const random = createRandom(seed);
  const sequences = batch.map(({ tokens, mention }) =>
    tokens.map((token, word) => {
      const named = mention && word >= mention.start && word < mention.end;
      return random.next() < (named ? nameDropout : wordDropout) ? unknown : token;
    }),
  );
  const rivals = batch.flatMap(({ rivals }) => (rivals?.length ? [random.pick(rivals)] : []));
  const paths = [...new Set([...batch.flatMap(({ path }) => (path ? [path] : [])), ...rivals])];

  const train = (model: QuestionModel, lossOf: (outputs: Float32Array, gradient: Float32Array) => number) => {
    const pass = model.forward(sequences, deriveSeed(seed, 'dropout'));
    const gradient = new Float32Array(pass.outputs.length);
    const loss = lossOf(pass.outputs, gradient);
    pass.backward(gradient);
    return loss;
  };
  const predicateLoss = train(keqa.predicateModel, (outputs, gradient) => {
    const targets = batch.map(({ path }) => path && space.path(path));
    const loss = regressionLoss(outputs, targets, gradient);
    if (!contrast || paths.length === 0) return loss;
    const vectors = paths.map((path) => space.path(path));
    const right = batch.map(({ path }) => (path ? paths.indexOf(path) : -1));
    return loss + contrastLoss(kernels, outputs, { vectors, right }, contrast, gradient);
  });
  const heads = batch.map(({ head }) => head);
  return (
    predicateLoss +
    train(keqa.headModel, (outputs, gradient) => regressionLoss(outputs, heads, gradient)) +
    train(keqa.headDetector, (outputs, gradient) => taggingLoss(outputs, batch, gradient))
  );
}
