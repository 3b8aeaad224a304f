import { singular } from './inflection.js';
import { harmless } from './vocabulary.js';
import { isVerb, Rank, splitVerbPhrase, wordingsOf, type Form, type Wording } from './wording.js';

export type PartOfSpeech = 'noun' | 'verb';

/** General synonyms, for the predicates that the lexicon lacks. Words go in and come out uninflected. */
export interface Thesaurus {
  /** Other words for the commonest senses of a word. */
  synonyms(word: string, part: PartOfSpeech): readonly string[];
  /** Nouns, verbs and adjectives of the same root: "director" and "direct", "length" and "long". */
  relatives(word: string, part: PartOfSpeech): readonly { word: string; part: PartOfSpeech | 'adjective' }[];
}

/** What the thesaurus adds to one of a predicate's own wordings. */
export function consult(
  thesaurus: Thesaurus,
  wording: Wording,
  numeric: boolean,
): { wordings: Wording[]; words: string[] } {
  const { verb, rest, preposition } = splitVerbPhrase(wording.text);
  const part = isVerb(wording) ? 'verb' : 'noun';
  const word = part === 'verb' ? verb : singular(wording.text);
  if (harmless.has(word) || wording.form === 'whether') return { wordings: [], words: [] };

  const tail = part === 'verb' ? [rest, preposition].filter(Boolean) : [];
  const synonyms = thesaurus.synonyms(word, part).filter((synonym) => !harmless.has(synonym));
  const relatives = thesaurus.relatives(word, part);
  // No thesaurus has "lead actor", but whoever is one still acts.
  const ofHead =
    part === 'noun' && word.includes(' ')
      ? thesaurus.relatives(word.slice(word.lastIndexOf(' ') + 1), part)
      : [];
  const related = (wanted: string, form: Form, write = (text: string) => text) =>
    wordingsOf(
      form,
      relatives.filter((each) => each.part === wanted).map((each) => write(each.word)),
      Rank.thesaurus,
    );
  const agents =
    part === 'verb' && tail.length === 0
      ? related('noun', wording.form === 'doneBy' ? 'noun' : 'holder')
      : [];
  return {
    wordings: [
      ...wordingsOf(
        wording.form,
        synonyms.map((synonym) => [synonym, ...tail].join(' ')),
        Rank.thesaurus,
      ),
      ...agents.filter(({ text }) => /[eo]r$/.test(text)),
      ...(numeric ? related('adjective', 'question', (adjective) => `how ${adjective} is {x}`) : []),
    ],
    words: [...relatives, ...ofHead].map((each) => each.word),
  };
}
