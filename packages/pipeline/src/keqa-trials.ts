import type { QuestionReader } from '@kbqa/candidate-gen';
import { candidateFacts, type Trial } from '@kbqa/keqa';
import type { LabelledQuestion } from '@kbqa/kb-index';
import { examplesOf } from './examples.js';
import type { KeqaScorer } from './keqa-scorer.js';
import { lessonsOf } from './lessons.js';

/** Gives a function that measures, with the scorer as it then is, those labelled questions that have candidates. */
export async function prepareTrials(
  scorer: KeqaScorer,
  reader: QuestionReader,
  labels: readonly LabelledQuestion[],
): Promise<() => Trial[]> {
  const lessons = await lessonsOf(labels, reader, true);
  const read = await examplesOf(lessons, {
    reader,
    vocabulary: scorer.vocabulary,
    settings: scorer.settings,
  });
  const examples = read.filter((example) => example !== undefined);
  const questions = lessons.filter((_, at) => read[at]).map(({ question }) => question);
  const facts = await candidateFacts(await reader.candidates(questions), scorer.keqa.space, reader);
  return () => scorer.measure(questions, facts).map((terms, at) => ({ ...examples[at], terms }));
}
