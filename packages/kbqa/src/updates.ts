import type { KnowledgeBase, LabelledQuestion } from '@kbqa/kb-index';
import { retrainModel, withFacts, type Model, type RetrainOptions, type Syllabus } from '@kbqa/pipeline';
import { wordNet } from '@kbqa/question-gen/node';
import type { Kernels } from '@kbqa/simd-kernels';
import { adviserTrainer, encoderNameOf } from './encoder.js';
import type { SourceOptions } from './sources.js';

/** What a model's recipe cannot hold: the thesaurus, and the encoder behind its adviser. */
async function retraining(
  model: Model,
  kernels: Kernels,
  { onProgress, signal }: SourceOptions,
): Promise<RetrainOptions> {
  signal?.throwIfAborted();
  const { adviser } = model.parts.inference;
  const encoder = adviser && (await encoderNameOf(adviser));
  const trainAdviser = encoder
    ? async (syllabus: Syllabus) => (await adviserTrainer(encoder, { onProgress, signal }))(syllabus)
    : undefined;
  return { kernels, onProgress, signal, trainAdviser, thesaurus: wordNet() };
}

export async function moveTo(
  kb: KnowledgeBase,
  model: Model,
  kernels: Kernels,
  options: SourceOptions,
): Promise<Model> {
  return withFacts(model, kb, await retraining(model, kernels, options));
}

export async function correct(
  corrections: readonly LabelledQuestion[],
  model: Model,
  kernels: Kernels,
  options: SourceOptions,
): Promise<Model> {
  return retrainModel(model, { ...(await retraining(model, kernels, options)), corrections });
}
