import { invert, isInverse } from '@kbqa/kb-index';
import { stemmer } from 'stemmer';
import grammar from './english/grammar.json' with { type: 'json' };
import type { Glossary, StepWordings } from './glossary.js';
import { isThing, kindWords } from './kind.js';
import { memoize } from './memoize.js';
import type { StepProfile } from './step-profile.js';
import type { Survey } from './survey.js';
import { harmless, phraseList, trimHarmless, unique } from './vocabulary.js';
import { nounPhrases, phrasesOf, Rank, type Form } from './wording.js';

/** The words that each step accounts for, and those that no step needs to. */
export function glossaryOf(survey: Survey): Glossary {
  const describe = stepDescriber(survey);
  return {
    steps: Object.fromEntries([...survey.steps].map(([step, profile]) => [step, describe(profile)])),
    harmless: [...harmless],
  };
}

/** Gives a function from a step to its glossary entry. Steps share many wordings, which it inflects once. */
export function stepDescriber({ steps, namesOf }: Survey): (profile: StepProfile) => StepWordings {
  const stemmed = memoize((phrase: string) => phrase.split(' ').map(stemmer).join(' '));
  const inflected = memoize((form: Form) =>
    memoize((text: string) => phrasesOf({ form, text, rank: Rank.own })),
  );
  const typePhrases = memoize((type: string) => Object.values(namesOf(type)).flat().flatMap(nounPhrases));
  const listed = memoize(phraseList);
  const matters = (phrase: string) => trimHarmless(phrase) !== '';

  /** Phrases are matched by stem, so one spelling of each is enough. */
  const distinct = (phrases: readonly string[], seen = new Set<string>()) =>
    phrases.filter((phrase) => !seen.has(stemmed(phrase)) && seen.add(stemmed(phrase)));

  return ({ step, kind, many, wordings, words, units, subjectTypes, valueTypes }) => {
    const phrases = (own: boolean) =>
      wordings
        .filter(({ rank }) => rank <= Rank.shortened === own)
        .flatMap(({ form, text }) => inflected(form)(text));
    const { asks, words: kindPhrases, types } = kindWords[kind];
    const startsAtPlace = steps.get(invert(step))?.kind === 'place';
    const general = [
      kindPhrases,
      isThing(kind) ? grammar.forCounts : undefined,
      isInverse(step) ? grammar.forInverses : undefined,
      startsAtPlace && (many || isInverse(step)) ? grammar.forPlaces : undefined,
    ].flatMap(listed);
    const seen = new Set<string>();
    return {
      own: distinct(phrases(true), seen),
      related: distinct([...phrases(false), ...(wordings.length > 0 ? listed(asks) : [])], seen).filter(
        (phrase) => matters(phrase) || phrase === asks,
      ),
      incidental: distinct([...words, ...units, ...(wordings.length > 0 ? general : [])], seen).filter(
        matters,
      ),
      subjectTypes: distinct(subjectTypes.flatMap(typePhrases)),
      valueTypes: distinct(unique([...valueTypes, ...listed(types)]).flatMap(typePhrases)),
    };
  };
}
