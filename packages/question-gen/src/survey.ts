import { InputError, type KnowledgeBase } from '@kbqa/kb-index';
import { Claims } from './claims.js';
import { commonTypes, inferTypes } from './infer-types.js';
import type { LexiconEntry } from './lexicon.js';
import { memoize } from './memoize.js';
import { predicateReader } from './read-predicate.js';
import { sampleGraph, type Example } from './sample-graph.js';
import { profileSteps, type StepProfile } from './step-profile.js';
import type { Thesaurus } from './thesaurus.js';
import { typeNamer, type TypeNames } from './type-names.js';
import { parseWordings, type UserWordings } from './user-wordings.js';
import { unique } from './vocabulary.js';
import type { Wording } from './wording.js';

export interface SurveyOptions {
  /** Whether to use the built-in lexicon of common properties. The default is true. */
  lexicon?: boolean;
  wordings?: UserWordings;
  /** General synonyms, such as `wordNet()` from `@kbqa/question-gen/node`. */
  thesaurus?: Thesaurus;
  /** The default seed of `generateQuestions`. The survey itself draws nothing at random. */
  seed?: number;
}

/** What a knowledge base holds, and how people would ask for it. */
export interface Survey {
  readonly kb: KnowledgeBase;
  /** Every forward and inverse step. */
  readonly steps: ReadonlyMap<string, StepProfile>;
  readonly examples: readonly Example[];
  readonly claims: Claims;
  readonly namesOf: (type: string) => TypeNames;
  /** The lexicon entries that some predicate may be, which must never serve as invented predicates. */
  readonly present: ReadonlySet<LexiconEntry>;
  readonly seed: number;
}

/** Samples each predicate's subjects and values, infers their types, and finds each step's wordings. */
export async function surveyGraph(kb: KnowledgeBase, options: SurveyOptions = {}): Promise<Survey> {
  const { lexicon: useLexicon = true, thesaurus, seed = 0 } = options;
  const wordings = parseWordings(options.wordings ?? {});
  const given = new Map(Object.entries(wordings.predicates ?? {}));
  checkPredicatesExist(kb, given.keys());

  const read = predicateReader();
  const matched = (await sampleGraph(kb)).map((sample) =>
    read(sample, given.get(sample.predicate.id) ?? given.get(sample.predicate.label)),
  );
  const predicates = useLexicon ? matched : matched.map((each) => ({ ...each, matches: [] }));
  const examples = unique(predicates.flatMap(({ subjects, objects }) => [...subjects, ...objects]));
  inferTypes(examples, predicates);

  const examplesAt = memoize<string, Example[]>(() => []);
  for (const example of examples) for (const step of example.steps) examplesAt(step).push(example);
  const namesOf = typeNamer(wordings.types, thesaurus);
  const sources = {
    typesAt: (step: string) => commonTypes(examplesAt(step)),
    namesOf,
    useLexicon,
    thesaurus,
  };
  const profiles = predicates.flatMap((each) => profileSteps(each, sources));

  const claims = new Claims(profiles);
  for (const profile of profiles) {
    profile.wordings = firmest(profile.wordings).filter((wording) =>
      claims.holds(profile, wording, examplesAt(profile.step)),
    );
  }
  const present = new Set(matched.flatMap(({ matches }) => matches.map(({ entry }) => entry)));
  const steps = new Map(profiles.map((profile) => [profile.step, profile]));
  return { kb, steps, examples, claims, namesOf, present, seed };
}

/** Each distinct wording once, at its best rank. */
function firmest(wordings: readonly Wording[]): Wording[] {
  const seen = new Set<string>();
  return wordings
    .toSorted((a, b) => a.rank - b.rank)
    .filter(({ form, text }) => !seen.has(form + text) && seen.add(form + text));
}

function checkPredicatesExist({ predicates }: KnowledgeBase, names: Iterable<string>): void {
  const known = new Set(predicates.flatMap(({ id, label }) => [id, label]));
  for (const name of names) {
    if (known.has(name)) continue;
    const some = predicates.slice(0, 20).map(({ id }) => id);
    throw new InputError(
      `The wordings name "${name}", which is no predicate. Use an id or a label, such as: ${some.join(', ')}.`,
    );
  }
}
