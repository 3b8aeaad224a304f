import type { FitResult, Random } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { crossEntropy } from './cross-entropy.js';
import type { Encoder } from './encoder.js';
import type { Pass } from './pass.js';
import { train, type Objective, type TrainOptions } from './train.js';

export interface DprExample {
  question: string;
  /** Places in the list of passages. Each step draws one. */
  relevant: readonly number[];
  /** Hard negatives, such as BM25's best matches. Relevant ones among them are ignored. */
  negatives?: readonly number[];
}

export interface DprOptions extends TrainOptions {
  /**
   * A second encoder, as in the paper. By default the questions' encoder is shared. With 'frozen', the passages
   * keep the vectors that they have before training, and every one of them is a negative.
   */
  passageEncoder?: Encoder | 'frozen';
  /** Frozen vectors of length 1 that are known already. Giving them implies 'frozen'. */
  passageVectors?: readonly Float32Array[];
  /** How many of a question's hard negatives each step draws. The default is 1. */
  hardNegatives?: number;
  /** Multiplies the cosines before the softmax. The default is 20. */
  scale?: number;
}

export const COSINE_SCALE = 20;

/** Dense passage retrieval: a softmax over a question's own passage and the other passages of its batch. */
export async function trainDpr(
  encoder: Encoder,
  passages: readonly string[],
  examples: readonly DprExample[],
  options: DprOptions = {},
): Promise<FitResult> {
  const { passageEncoder = encoder, passageVectors, hardNegatives = 1, scale = COSINE_SCALE } = options;
  const relevantTo = relevanceOf(passages, examples);
  const questionOf = encoder.rememberInputs();

  /** `compare` takes the questions' vectors to their cosines with the `candidates`. */
  const lossOf = (
    batch: DprExample[],
    pass: Pass,
    targets: number[],
    candidates: number[],
    compare: Compare,
  ) => {
    const questions = pass.unitVectors(batch.map(({ question }) => questionOf(question)));
    const columns = targets.map((target) => candidates.indexOf(target));
    // A passage that is relevant too, or has the text of one that is, is no negative.
    const excluded = batch.map(({ question }, row) =>
      candidates.flatMap((passage, column) =>
        column !== columns[row] && relevantTo(question).has(passages[passage]) ? column : [],
      ),
    );
    return crossEntropy(compare(tf.mul(questions, scale)), columns, excluded);
  };
  const draw = (batch: DprExample[], random: Random) => batch.map(({ relevant }) => random.pick(relevant));

  if (passageEncoder === 'frozen' || passageVectors) {
    const vectors = passageVectors ?? (await encoder.embed(passages, { signal: options.signal }));
    const weight = matrixOf(encoder, vectors, passages.length);
    const all = [...passages.keys()];
    const loss: Objective<DprExample>['loss'] = (batch, pass, random) =>
      lossOf(batch, pass, draw(batch, random), all, (questions) => pass.dense(questions, { weight }));
    return train(encoder, { ...options, examples, loss }).finally(() =>
      encoder.device.kernels.release(weight),
    );
  }

  const passageOf = passageEncoder.rememberInputs();
  return train([...new Set([encoder, passageEncoder])], {
    ...options,
    examples,
    loss(batch, pass, random) {
      const targets = draw(batch, random);
      const hard = batch.flatMap(({ question, negatives = [] }) => {
        const wrong = negatives.filter((passage) => !relevantTo(question).has(passages[passage]));
        return random.shuffle(wrong).slice(0, hardNegatives);
      });
      const candidates = [...new Set([...targets, ...hard])];
      const vectors = pass
        .on(passageEncoder)
        .unitVectors(candidates.map((place) => passageOf(passages[place])));
      return lossOf(batch, pass, targets, candidates, (questions) =>
        tf.matMul(questions, vectors, false, true),
      );
    },
  });
}

type Compare = (questions: tf.Tensor2D) => tf.Tensor2D;

/** The texts that are relevant to a question, in any of its examples. */
function relevanceOf(passages: readonly string[], examples: readonly DprExample[]) {
  const texts = new Map<string, Set<string>>();
  const relevantTo = (question: string) => texts.get(question) ?? new Set<string>();
  for (const { question, relevant, negatives = [] } of examples) {
    if (relevant.length === 0) throw new RangeError(`"${question}" has no relevant passage. Leave it out.`);
    const outside = [...relevant, ...negatives].find((place) => passages[place] === undefined);
    if (outside !== undefined) {
      throw new RangeError(`"${question}" refers to passage ${outside}, but there are ${passages.length}.`);
    }
    texts.set(question, new Set([...relevantTo(question), ...relevant.map((place) => passages[place])]));
  }
  return relevantTo;
}

function matrixOf({ config, device }: Encoder, vectors: readonly Float32Array[], rows: number) {
  const width = config.hidden_size;
  if (vectors.length !== rows || vectors.some(({ length }) => length !== width)) {
    throw new RangeError(`Give each of the ${rows} passages a vector of ${width} numbers.`);
  }
  const matrix = device.kernels.parameter('passages', rows, width);
  vectors.forEach((vector, row) => matrix.values.set(vector, row * width));
  return matrix;
}
