import { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { sight } from '@kbqa/candidate-gen';
import type { GraphSpace, KeqaExample } from '@kbqa/keqa';
import { createRandom, deriveSeed } from '@kbqa/training';
import { tokensOf } from './encoding.js';
import { lessonsOf, variationsOf } from './lessons.js';
import type { Course, Textbook } from './textbook.js';

/** KEQA reads whole questions, names included, where a textbook's examples hold contexts. */
export async function keqaExamples(
  { reader, labelled, repeats }: Textbook,
  { settings, curriculum: { paths, generated, pools } }: Course,
  space: GraphSpace,
): Promise<{ vocabulary: Vocabulary; examples: KeqaExample[] }> {
  const { kb } = reader;
  const originals = [...labelled, ...(await lessonsOf(generated, reader, false))];
  const variations = pools
    ? variationsOf(originals, pools, createRandom(deriveSeed(settings.seed, 'KEQA')))
    : [];
  const lessons = [...originals, ...variations];
  const texts = originals.map(({ question }) => tokensOf(question, settings));
  const vocabulary = Vocabulary.count(texts, { minCount: 2 });

  const subjects = [...new Set(lessons.flatMap(({ meaning }) => meaning?.subject ?? []))];
  const [heads, steps] = [await space.entities(kb, subjects), await kb.steps(subjects)];
  const rivals = new Map(subjects.map((subject, at) => [subject, paths.startingWith(steps[at])]));

  const examples = lessons.flatMap(({ question, meaning, label, sighting }) => {
    const tokens = vocabulary.ids(tokensOf(question, settings));
    const example: KeqaExample = meaning
      ? {
          tokens,
          path: paths.paths[paths.indexOf(meaning.path)],
          head: heads.get(meaning.subject),
          // A retyped copy keeps its original's sighting, in which the name may stand elsewhere.
          mention: (sighting?.question === question ? sighting : sight(question, meaning, kb.names))?.mention,
          rivals: rivals.get(meaning.subject),
        }
      : { tokens };
    return new Array<KeqaExample>(label ? repeats : 1).fill(example);
  });
  return { vocabulary, examples };
}
