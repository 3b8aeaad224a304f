import { checkFit, findMisfits, isTooLong, type Misfit } from '@kbqa/answerer';
import { isPair, labelFromAnswers } from '@kbqa/candidate-gen';
import type { LabelledQuestion } from '@kbqa/kb-index';
import type { TrainingReport } from './model.js';
import { reporter } from './progress.js';
import { questionKey, splitLabelled, type Splits } from './splits.js';
import type { TrainOptions } from './train-options.js';

/** Counts the training rows that cannot be used, by cause. */
export class Skips {
  private readonly byReason = new Map<string, TrainingReport['skipped'][number]>();

  add(reason: string, { source }: LabelledQuestion): void {
    const skip = this.byReason.get(reason) ?? { reason, count: 0, firstSource: source };
    skip.count++;
    this.byReason.set(reason, skip);
  }

  list(): TrainingReport['skipped'] {
    return [...this.byReason.values()];
  }
}

/** Checks the user's questions, finds the paths of those that have only answers, and splits them. */
export async function prepareLabelled(options: TrainOptions, seed: number, skips: Skips): Promise<Splits> {
  const { kb, hops } = options;
  // The latest correction of a question overrules all other labels of it.
  const latest = new Map(options.corrections?.map((correction) => [questionKey(correction), correction]));
  const standing = (questions: readonly LabelledQuestion[] = []) =>
    questions.filter((question) => !latest.has(questionKey(question)));
  const withPaths = (questions: readonly LabelledQuestion[]) =>
    labelFromAnswers(kb, questions, { hops, onProgress: reporter('Finding paths to the answers', options) });

  const valid = await withPaths(standing(options.valid));
  checkFit(kb, valid);
  const train = await withPaths(standing(options.train));
  const splits = splitLabelled(usable(train, checkFit(kb, train), skips), valid, seed);
  // Corrections are picked for being hard, so they are no fair sample to hold out.
  const corrections = await withPaths([...latest.values()]);
  return { ...splits, train: [...splits.train, ...usable(corrections, findMisfits(kb, corrections), skips)] };
}

function usable(
  questions: readonly LabelledQuestion[],
  misfits: readonly Misfit[],
  skips: Skips,
): LabelledQuestion[] {
  const reasons = new Map(misfits.map(({ question, reason }) => [question, reason]));
  return questions.filter((each) => {
    const reason = reasons.get(each) ?? flawOf(each);
    if (reason) skips.add(reason, each);
    return !reason;
  });
}

function flawOf(each: LabelledQuestion): string | undefined {
  const { question, subject, path } = each;
  if (isPair(each)) return 'no path from a name in the question leads to just its answers';
  if (subject === '' && path.length > 0) return 'the subject is missing';
  if (question.trim() === '') return 'the question is empty';
  return isTooLong(question) ? 'the question is too long' : undefined;
}
