import { PathInventory } from '@kbqa/candidate-gen';
import { shouldBeDeclined, type LabelledQuestion } from '@kbqa/kb-index';
import {
  generateQuestions,
  glossaryOf,
  suggestedCount,
  surveyGraph,
  wordPoolsOf,
  type Glossary,
  type WordPools,
} from '@kbqa/question-gen';
import { deriveSeed } from '@kbqa/training';
import type { Settings } from './settings.js';
import type { TrainOptions } from './train-options.js';

/** With this many labelled questions, the labels show which kinds of path people ask for. */
export const PLENTY_OF_LABELS = 2000;
const GENERATED_BESIDE_PLENTY = 4000;
/** Up to this many predicates, two-step paths are few enough to learn by default. */
const SMALL_GRAPH_PREDICATES = 120;
/** Generated questions that are kept out of training, to show the calibrator what declining looks like. */
const HELD_OUT_DECLINES = 300;

/** What a model is taught, beside the labelled questions. */
export interface Curriculum {
  paths: PathInventory;
  glossary?: Glossary;
  /** Words to change a question's meaning with. */
  pools?: WordPools;
  generated: LabelledQuestion[];
  heldOutDeclines: LabelledQuestion[];
}

export async function planCurriculum(
  labelled: readonly LabelledQuestion[],
  settings: Settings,
  options: TrainOptions,
): Promise<Curriculum> {
  const { kb, lexicon, wordings, thesaurus } = options;
  const labelledPaths = labelled.filter((question) => !shouldBeDeclined(question)).map(({ path }) => path);
  const known = [...kb.predicates.map(({ id }) => [id]), ...labelledPaths];
  if (!settings.generate && labelledPaths.length > 0)
    return { paths: new PathInventory(known), generated: [], heldOutDeclines: [] };

  const seed = deriveSeed(settings.seed, 'generation');
  const plenty = labelled.length >= PLENTY_OF_LABELS && options.hops === undefined;
  const hops = options.hops ?? (plenty || kb.predicates.length > SMALL_GRAPH_PREDICATES ? 1 : 2);
  const survey = await surveyGraph(kb, { lexicon, wordings, thesaurus, seed });
  const count = plenty ? GENERATED_BESIDE_PLENTY : suggestedCount(survey, hops);
  const paths = plenty ? new PathInventory(known).paths : undefined;
  const all = await generateQuestions(survey, { count: count + HELD_OUT_DECLINES, seed, hops, paths });

  const heldOut = new Set(
    all.filter(shouldBeDeclined).slice(0, Math.min(HELD_OUT_DECLINES, all.length / 20)),
  );
  const generated = all.filter((question) => !heldOut.has(question));
  const glossary = glossaryOf(survey);
  const generatedPaths = generated.filter((question) => !shouldBeDeclined(question)).map(({ path }) => path);
  return {
    paths: new PathInventory([...known, ...generatedPaths]),
    glossary,
    pools: wordPoolsOf(generated, glossary, kb.names),
    generated,
    heldOutDeclines: [...heldOut],
  };
}
