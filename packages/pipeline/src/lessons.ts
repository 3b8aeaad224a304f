import {
  offsetsOf,
  parseQuestion,
  sight,
  type Question,
  type QuestionReader,
  type Sighting,
  type Span,
} from '@kbqa/candidate-gen';
import { shouldBeDeclined, type Entity, type LabelledQuestion, type Path } from '@kbqa/kb-index';
import { changeMeaning, changeSpelling, changeWording, type WordPools } from '@kbqa/question-gen';
import type { Random } from '@kbqa/training';

/** How many copies of each kind are made, at most, and for each original. */
const COPIES = {
  misspelt: { most: 1500, each: 0.12 },
  changed: { most: 1200, each: 1 },
  loose: { most: 3000, each: 0.5 },
};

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
    lesson.sighting = sight(question, lesson.meaning, kb.names, reader.phrasebook.harmless);
    if (lesson.sighting && real) lesson.sighting.label = { types: types.get(subject) ?? [] };
    return lesson;
  });
}

/**
 * Copies that are misspelt or loosely typed, which mean the same, and copies of real questions with the meaning changed, which
 * should be declined. Without the second kind, a model learns that whatever sounds real has an answer.
 */
export function variationsOf(lessons: readonly Lesson[], pools: WordPools, random: Random): Lesson[] {
  const sighted = lessons.flatMap(({ sighting, ...lesson }) => (sighting ? [{ ...lesson, sighting }] : []));
  const draw = (from: typeof sighted, { most, each }: { most: number; each: number }) =>
    Array.from({ length: Math.min(most, Math.floor(each * from.length)) }, () => random.pick(from));

  // A copy keeps its original's sighting, so that it too is read with the original left out of the statistics.
  const retyped = (copies: typeof sighted, retype: (text: string, mention: Span) => string): Lesson[] =>
    copies.map(({ question, meaning, sighting }) => {
      return {
        question: parseQuestion(retype(question.text, offsetsOf(question, sighting.mention))),
        meaning,
        sighting,
      };
    });
  const misspelt = retyped(draw(sighted, COPIES.misspelt), (text, mention) =>
    changeSpelling(text, mention, random),
  );
  const loose = retyped(draw(sighted, COPIES.loose), (text, mention) =>
    changeWording(text, mention, pools, random),
  );
  const real = sighted.filter(({ label }) => label);
  const changed = draw(real, COPIES.changed).flatMap(({ question, sighting }) => {
    const text = changeMeaning(question.text, offsetsOf(question, sighting.mention), pools, random);
    return text === undefined ? [] : [{ question: parseQuestion(text), sighting }];
  });
  return [...misspelt, ...loose, ...changed];
}
