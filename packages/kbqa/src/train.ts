import { join } from 'node:path';
import { findMisfits } from '@kbqa/answerer';
import { expectSoleWriter } from '@kbqa/answerer/node';
import { InputError } from '@kbqa/kb-index';
import { trainModel, type TrainOptions as PipelineOptions } from '@kbqa/pipeline';
import type { UserWordings } from '@kbqa/question-gen';
import { wordNet } from '@kbqa/question-gen/node';
import { fileCheckpoints } from '@kbqa/training/node';
import { clearPending, correctionsIn } from './corrections.js';
import { adviserTrainer } from './encoder.js';
import { checkReplaceable } from './folder-kind.js';
import { KbqaModel, type OpenOptions } from './model.js';
import { openSources, type SourceOptions, type Sources } from './sources.js';
import { describeKept } from './summaries.js';
import {
  checkFiles,
  chooseQuestions,
  linesOf,
  loadQuestions,
  readWordings,
  type QuestionOptions,
} from './training-inputs.js';

type LearningOptions = Pick<
  PipelineOptions,
  'preset' | 'seed' | 'epochs' | 'hops' | 'factCountPrior' | 'lexicon' | 'settings'
>;

export interface TrainOptions extends SourceOptions, QuestionOptions, LearningOptions, OpenOptions {
  /** A folder to save the model in. An interrupted run resumes from there, and corrections there are kept. */
  out?: string;
  /** Your own ways to ask for each predicate, or a JSON file of them. */
  wordings?: string | UserWordings;
  /** A GloVe text file to start the word vectors from. */
  glove?: string;
  /** A pretrained sentence encoder, which helps with paraphrases. It needs `@kbqa/paraphrase`. */
  encoder?: string;
}

const CHECKPOINT_FILE = 'kbqa.checkpoint';

export async function train(sources: Sources, options: TrainOptions = {}): Promise<KbqaModel> {
  const { out, glove, encoder, onNote, signal } = options;
  const [questions, valid] = chooseQuestions(sources, options);
  checkFiles([...questions, ...valid, options.wordings, glove]);
  if (out !== undefined) await checkReplaceable(out, false);
  const wordings =
    typeof options.wordings === 'string' ? await readWordings(options.wordings) : options.wordings;
  const trainAdviser = encoder === undefined ? undefined : await adviserTrainer(encoder, options);
  const checkUnchanged = out === undefined ? undefined : await expectSoleWriter(out);
  const corrections = out === undefined ? [] : await correctionsIn(out, onNote);

  const onResume = (epochs: number) => onNote?.(`Resuming the interrupted run after epoch ${epochs}.`);
  const checkpoints =
    out === undefined ? undefined : fileCheckpoints(join(out, CHECKPOINT_FILE), { onResume });

  const model = await KbqaModel.start(options, async (kernels) => {
    const kb = await openSources(sources, options);
    if (corrections.length > 0)
      onNote?.(describeKept(corrections.length, findMisfits(kb, corrections).length));
    return trainModel({
      ...options,
      ...{ kb, kernels, wordings, checkpoints, corrections, trainAdviser },
      train: await loadQuestions(questions, kb),
      valid: await loadQuestions(valid, kb),
      thesaurus: wordNet(),
      wordVectors: glove === undefined ? undefined : linesOf(glove),
    }).catch((cause: unknown) => {
      // The pipeline is given lines, and cannot know whose they are.
      const isAboutVectors = cause instanceof InputError && cause.message.startsWith('The word vectors');
      throw isAboutVectors ? new InputError(cause.message, { file: glove, cause }) : cause;
    });
  });
  try {
    signal?.throwIfAborted();
    if (out !== undefined) {
      await checkUnchanged?.();
      await model.save(out);
      await clearPending(corrections);
    }
    await checkpoints?.clear();
    return model;
  } catch (error) {
    model.close();
    throw error;
  }
}
