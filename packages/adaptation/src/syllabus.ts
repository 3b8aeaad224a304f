import { InputError } from '@kbqa/kb-index';
import { Bm25 } from '@kbqa/passage-retrieval';
import { createRandom } from '@kbqa/training';
import type { Probe } from './held-out.js';
import { writeQuestions, type Passage, type Topic } from './write-questions.js';

const HELD_OUT = { share: 0.1, labelledShare: 0.3, least: 15, most: 300 };
/** This bounds the time that a large corpus takes. */
const MOST_TOPICS = 3000;
/** A real question counts as this many generated ones. */
const REPEATS = 3;

/** Splits the questions. Real ones decide whether the result is kept, if there are enough of them. */
export function syllabusOf(
  passages: readonly Passage[],
  texts: readonly string[],
  questions: readonly Probe[],
  seed: number,
) {
  const random = createRandom(seed);
  const generated = random.shuffle(writeQuestions(passages, random)).slice(0, MOST_TOPICS);
  const real = random.shuffle([
    ...new Map(questions.map((probe) => [probe.question.toLowerCase(), probe])).values(),
  ]);
  const labelled = real.length * HELD_OUT.labelledShare >= HELD_OUT.least;
  const count = Math.min(
    Math.ceil(labelled ? real.length * HELD_OUT.labelledShare : generated.length * HELD_OUT.share),
    HELD_OUT.most,
  );
  if (count < HELD_OUT.least)
    throw new InputError('The manual is too short to tune an encoder on, and to tell whether that helped.');
  const probes = labelled
    ? real.splice(0, count)
    : generated.splice(0, count).map(({ questions: [question], relevant }) => ({
        question,
        sections: relevant.map((at) => passages[at].owner),
      }));

  // A label names a section, and the passage of it that shares most with the question stands for it.
  const words = Bm25.from(real.length > 0 ? texts : []);
  const ofLabels = real.map(({ question, sections }): Topic => {
    const scores = words.scores(words.queryOf(question));
    const own = [...passages.keys()].filter((at) => sections.includes(passages[at].owner));
    return {
      questions: Array<string>(REPEATS).fill(question),
      relevant: own.sort((a, b) => scores[b] - scores[a]).slice(0, 1),
    };
  });
  const examples = [...generated, ...ofLabels]
    .filter(({ relevant }) => relevant.length > 0)
    .flatMap(({ questions, relevant }) => questions.map((question) => ({ question, relevant })));
  return { examples, probes, labelled };
}
