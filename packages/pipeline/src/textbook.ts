import { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { contextOf, QuestionReader, Usage } from '@kbqa/candidate-gen';
import { InputError, type LabelledQuestion } from '@kbqa/kb-index';
import { createRandom, deriveSeed } from '@kbqa/training';
import type { Curriculum } from './curriculum.js';
import { pathTokens, tokensOf } from './encoding.js';
import { examplesOf } from './examples.js';
import { lessonsOf, variationsOf, type Lesson } from './lessons.js';
import { reporter } from './progress.js';
import type { Settings } from './settings.js';
import type { TrainOptions } from './train-options.js';
import type { Example } from './training-step.js';
import type { Pretrained } from './word-vectors.js';

/** Few labelled questions are repeated, up to this many times, so that generated ones do not drown them. */
const MOST_REPEATS = 6;

/** What one network is to learn from. */
export interface Course {
  settings: Settings;
  curriculum: Curriculum;
  train: readonly LabelledQuestion[];
  tuning: readonly LabelledQuestion[];
  pretrained?: Pretrained;
  /** What progress calls this run. */
  stage: string;
}

/** A course, read and numbered for the network. */
export interface Textbook {
  reader: QuestionReader;
  vocabulary: Vocabulary;
  /** The training questions' tokens, and each path's token ids. */
  texts: (readonly string[])[];
  pathIds: number[][];
  examples: Example[];
  /** One for each tuning question, where it has candidates. */
  tuning: (Example | undefined)[];
  labelled: Lesson[];
  /** How many times each labelled question is taught in an epoch. */
  repeats: number;
  /** Labelled questions whose meaning is not among their candidates. */
  unreachable: LabelledQuestion[];
}

export async function textbookOf(course: Course, options: TrainOptions): Promise<Textbook> {
  const { settings, curriculum } = course;
  const { kb, candidateGenerator } = options;
  const { paths, glossary, pools, generated } = curriculum;
  const random = createRandom(deriveSeed(settings.seed, 'lessons'));
  const usage = new Usage();
  const reader = new QuestionReader(kb, { ...settings, paths, glossary, usage, candidateGenerator });

  const labelled = await lessonsOf(course.train, reader, true);
  const originals = [...labelled, ...(await lessonsOf(generated, reader, false))];
  for (const { sighting } of originals) if (sighting) usage.record(sighting);
  const lessons = [...originals, ...(pools ? variationsOf(originals, pools, random) : [])];
  for (const { question, sighting } of lessons) if (sighting) reader.sightings.set(question, sighting);

  const tokensOfPaths = pathTokens(paths.paths, kb, settings);
  const texts = originals.map(({ question, sighting }) => {
    const tokens = tokensOf(question, settings);
    return sighting && settings.matching !== 'n-gram' ? contextOf(tokens, sighting.mention) : tokens;
  });
  const vocabulary = Vocabulary.count(texts, { minCount: 2, always: tokensOfPaths.flat() });

  const reading = { reader, vocabulary, settings };
  const read = await examplesOf(lessons, {
    ...reading,
    random,
    onProgress: reporter('Reading questions', options),
  });
  const repeats = Math.max(1, Math.min(MOST_REPEATS, Math.floor(generated.length / 4 / labelled.length)));
  const examples = lessons.flatMap(({ meaning, label }, at) => {
    const example = read[at];
    // A real question whose subject is not found is a true case of "none of these". A generated one is not.
    const usable =
      example && (example.right.length > 0 || (settings.none && (label !== undefined || !meaning)));
    return usable ? new Array<Example>(label ? repeats : 1).fill(example) : [];
  });
  if (!examples.some(({ right }) => right.length > 0)) {
    const message =
      'No question names its subject, so there is nothing to learn. Check that the entities have names.';
    throw new InputError(message, { file: course.train.at(0)?.source });
  }

  return {
    ...{ reader, vocabulary, texts, examples, labelled, repeats },
    pathIds: tokensOfPaths.map((tokens) => vocabulary.ids(tokens)),
    tuning: await examplesOf(await lessonsOf(course.tuning, reader, true), reading),
    unreachable: labelled.flatMap(({ label, meaning }, at) =>
      label && meaning && !read[at]?.right.length ? [label] : [],
    ),
  };
}
