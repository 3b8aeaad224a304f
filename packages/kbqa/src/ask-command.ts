import type { AskOptions } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import { formatAnswer } from './format-answer.js';
import { lineBatches } from './line-batches.js';
import { openShowingProgress } from './open.js';
import { settlementsOf, type AnyAnswer, type AnyAnswerer } from './settlements.js';
import { jsonLine, print, printable, tell } from './terminal.js';

export interface AskFlags {
  json?: boolean;
  maxError?: number;
  reading?: number;
  threads?: number;
}

export async function askCommand(folder: string, words: string[], flags: AskFlags): Promise<void> {
  const { json, maxError, threads } = flags;
  const hasQuestion = words.length > 0;
  if (flags.reading !== undefined && !hasQuestion) {
    throw new InputError('--reading settles one question. Give that question after the folder.');
  }
  const model = await openShowingProgress(folder, threads);
  // The library gives a long list a page at a time, and the command line gives all of it.
  const options = { maxError, page: { limit: Infinity } };
  const show = (answer: AnyAnswer) => print(json ? jsonLine(answer) : formatAnswer(answer));
  try {
    if (maxError !== undefined) model.thresholdFor(maxError);
    if (hasQuestion) {
      const answer = await askOne(model, words.join(' '), options, flags);
      await show(answer);
      if (answer.status === 'ambiguous' && answer.rivals.length > 0 && !json)
        tell('Pick one with --reading N.');
    } else if (process.stdin.isTTY) {
      const { promptForQuestions } = await import('./prompt.js');
      await promptForQuestions(model, { input: process.stdin, output: process.stderr, show, ...options });
    } else {
      const withQuestion = (answer: AnyAnswer) => `${printable(answer.question)}\n${formatAnswer(answer)}`;
      // A manual gains nothing from a batch, and would keep its first answer waiting for the last.
      for await (const questions of lineBatches(process.stdin, model.kind === 'manual' ? 1 : undefined)) {
        const answers = await model.askMany(questions, options);
        await print(answers.map(json ? jsonLine : withQuestion).join('\n'));
      }
    }
  } finally {
    await model.close();
  }
}

async function askOne(
  answerer: AnyAnswerer,
  question: string,
  options: AskOptions,
  { reading }: AskFlags,
): Promise<AnyAnswer> {
  const answer = await answerer.ask(question, options);
  if (reading === undefined) return answer;
  const choices = settlementsOf(answer);
  if (reading <= choices.length) return answerer.ask(question, { ...options, ...choices[reading - 1] });
  throw new InputError(
    choices.length > 0
      ? `This question has ${choices.length} readings to pick from, so --reading cannot be ${reading}.`
      : 'This question is not ambiguous, so there is no reading to pick. Ask it without --reading.',
  );
}
