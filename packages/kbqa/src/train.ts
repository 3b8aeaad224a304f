import { join } from 'node:path';
import { checkWritable } from '@kbqa/answerer/node';
import { trainModel, type TrainOptions as PipelineOptions } from '@kbqa/pipeline';
import type { UserWordings } from '@kbqa/question-gen';
import { wordNet } from '@kbqa/question-gen/node';
import { fileCheckpoints } from '@kbqa/training/node';
import { KbqaModel, type OpenOptions } from './model.js';
import { openSources, type SourceOptions, type Sources } from './sources.js';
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
  /** A folder to save the model in. It also holds the checkpoint from which an interrupted run resumes. */
  out?: string;
  /** Your own ways to ask for each predicate, or a JSON file of them. */
  wordings?: string | UserWordings;
  /** A GloVe text file to start the word vectors from. */
  glove?: string;
}

const CHECKPOINT_FILE = 'kbqa.checkpoint';

export async function train(sources: Sources, options: TrainOptions = {}): Promise<KbqaModel> {
  const { out, glove, onNote, signal } = options;
  const [questions, valid] = chooseQuestions(sources, options);
  checkFiles([...questions, ...valid, options.wordings, glove]);
  if (out !== undefined) await checkWritable(out);
  const wordings =
    typeof options.wordings === 'string' ? await readWordings(options.wordings) : options.wordings;

  const onResume = (epochs: number) => onNote?.(`Resuming the interrupted run after epoch ${epochs}.`);
  const checkpoints =
    out === undefined ? undefined : fileCheckpoints(join(out, CHECKPOINT_FILE), { onResume });

  const model = await KbqaModel.start(options, async (kernels) => {
    const kb = await openSources(sources, options);
    return trainModel({
      ...options,
      ...{ kb, kernels, wordings, checkpoints },
      train: await loadQuestions(questions, kb),
      valid: await loadQuestions(valid, kb),
      thesaurus: wordNet(),
      wordVectors: glove === undefined ? undefined : linesOf(glove),
    });
  });
  try {
    signal?.throwIfAborted();
    if (out !== undefined) await model.save(out);
    await checkpoints?.clear();
    return model;
  } catch (error) {
    model.close();
    throw error;
  }
}
