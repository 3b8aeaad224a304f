import {
  offsetsOf,
  parseQuestion,
  sight,
  type Question,
  type QuestionReader,
  type Sighting,
} from '@kbqa/candidate-gen';
import { shouldBeDeclined, type Entity, type LabelledQuestion, type Path } from '@kbqa/kb-index';
import { changeMeaning, changeSpelling, type WordPools } from '@kbqa/question-gen';
import type { Random } from '@kbqa/training';

/** How many misspelt or meaning-changed copies are made, at most, and for each original. */
const COPIES = { misspelt: { most: 1500, each: 0.12 }, changed: { most: 1200, each: 1 } };

/** A training question, parsed and tied to the knowledge base. */
export interface Lesson {
  question: Question;
  /** Absent when the question should be declined. */
  meaning?: { subject: Entity; path: Path };
  /** Present when a person gave it. */
  label?: LabelledQuestion;
  sighting?: Sighting;
}

export async function lessonsOf(
  questions: readonly LabelledQuestion[],
  reader: QuestionReader,
  real: boolean,
): Promise<Lesson[]> {
  const { kb } = reader;
  const subjects = questions.map((each) => (shouldBeDeclined(each) ? undefined : kb.entity(each.subject)));
  const types = await reader.types(real ? subjects.filter((subject) => subject !== undefined) : []);
  return questions.map((label, at) => {
    const question = parseQuestion(label.question);
    const subject = subjects[at];
    const lesson: Lesson = { question, label: real ? label : undefined };
    if (subject === undefined) return lesson;
    lesson.meaning = { subject, path: label.path };
    lesson.sighting = sight(question, subject, kb.names);
    if (lesson.sighting && real)
      lesson.sighting.label = { path: label.path, types: types.get(subject) ?? [] };
    return lesson;
  });
}

/**
 * Copies with the name misspelt, which mean the same, and copies of real questions with the meaning changed, which
 * should be declined. Without the second kind, a model learns that whatever sounds real has an answer.
 */
export function variationsOf(lessons: readonly Lesson[], pools: WordPools, random: Random): Lesson[] {
  const sighted = lessons.flatMap(({ sighting, ...lesson }) => (sighting ? [{ ...lesson, sighting }] : []));
  const draw = (from: typeof sighted, { most, each }: { most: number; each: number }) =>
    Array.from({ length: Math.min(most, Math.floor(each * from.length)) }, () => random.pick(from));

  // A copy keeps its original's sighting, so that it too is read with the original left out of the statistics.
  const misspelt = draw(sighted, COPIES.misspelt).map(({ question, meaning, sighting }) => {
    const text = changeSpelling(question.text, offsetsOf(question, sighting.mention), random);
    return { question: parseQuestion(text), meaning, sighting };
  });
  const real = sighted.filter(({ label }) => label);
  const changed = draw(real, COPIES.changed).flatMap(({ question, sighting }) => {
    const text = changeMeaning(question.text, offsetsOf(question, sighting.mention), pools, random);
    return text === undefined ? [] : [{ question: parseQuestion(text), sighting }];
  });
  return [...misspelt, ...changed];
}
