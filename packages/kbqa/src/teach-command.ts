import { checkFit } from '@kbqa/answerer';
import { checkWritable, expectSoleWriter } from '@kbqa/answerer/node';
import { readQuestions } from '@kbqa/eval-harness/node';
import { InputError, shouldBeDeclined, type LabelledQuestion } from '@kbqa/kb-index';
import { addPending, clearPending, readPending } from './corrections.js';
import { interview } from './interview.js';
import { openFactModel, type KbqaModel } from './model.js';
import { withProgress } from './progress-display.js';
import { readLog } from './question-log.js';
import { counted, describeTraining } from './summaries.js';
import { tell } from './terminal.js';

export interface TeachFlags {
  labels?: string;
  threads?: number;
}

export async function teachCommand(
  folder: string,
  log: string | undefined,
  { labels, threads }: TeachFlags,
): Promise<void> {
  if (log !== undefined && labels !== undefined)
    throw new InputError('Give a log or --labels, but not both.');
  const questions = log === undefined ? undefined : await readLog(log);
  const checkUnchanged = await expectSoleWriter(folder);
  const model = await openFactModel(folder, { threads });
  try {
    await checkWritable(folder);
    const waiting = await readPending(folder);
    if (waiting.length > 0) tell(`Found ${counted(waiting.length, 'correction')} waiting to be learned.`);
    if (questions) await askAbout(questions, waiting, model, folder);
    else if (labels !== undefined) await addPending(folder, await readLabels(labels, model));
    else if (waiting.length === 0) {
      throw new InputError('Give a file of questions after the folder, or labelled ones with --labels.');
    }
    await learnPending(model, folder, checkUnchanged);
  } finally {
    model.close();
  }
}

async function readLabels(file: string, { kb }: KbqaModel): Promise<LabelledQuestion[]> {
  const labels = await readQuestions(file, { kb });
  // A log given here by mistake would teach the model to decline all that people ask.
  if (labels.every(shouldBeDeclined)) {
    throw new InputError(
      'No question here has an answer or a path. To go through them one by one, leave out --labels.',
      { file },
    );
  }
  checkFit(kb, labels);
  return labels;
}

async function askAbout(
  log: string[],
  waiting: LabelledQuestion[],
  model: KbqaModel,
  folder: string,
): Promise<void> {
  const settled = new Set(waiting.map(({ question }) => question));
  const questions = (await model.mostInformative(log)).filter((question) => !settled.has(question));
  tell(
    `Of ${counted(log.length, 'question')} in the log, distinct and with no label yet: ${questions.length}.`,
  );
  if (questions.length === 0) return;
  const keep = (correction: LabelledQuestion) => addPending(folder, [correction]);
  await interview(model, questions, { input: process.stdin, output: process.stderr, keep });
}

async function learnPending(
  model: KbqaModel,
  folder: string,
  checkUnchanged: () => Promise<void>,
): Promise<void> {
  const corrections = await readPending(folder);
  if (corrections.length === 0) return tell('There are no corrections, so the model is unchanged.');
  const count = counted(corrections.length, 'correction');
  tell(`Saved ${count}. If this training is cut short, "kbqa teach ${folder}" finishes it.`);
  await withProgress(({ onProgress }) => model.correct(corrections, { onProgress }));
  await checkUnchanged();
  await model.save(folder);
  await clearPending(corrections);
  tell(...describeTraining(model.report), `Saved the retrained model in ${folder}.`);
}
