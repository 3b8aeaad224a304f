import type { ValueKind } from '@kbqa/kb-index';
import { singular } from './inflection.js';
import { kindWords, type Kind } from './kind.js';
import commerce from './lexicon/commerce.json' with { type: 'json' };
import general from './lexicon/general.json' with { type: 'json' };
import media from './lexicon/media.json' with { type: 'json' };
import organisations from './lexicon/organisations.json' with { type: 'json' };
import people from './lexicon/people.json' with { type: 'json' };
import places from './lexicon/places.json' with { type: 'json' };
import science from './lexicon/science.json' with { type: 'json' };
import software from './lexicon/software.json' with { type: 'json' };
import sport from './lexicon/sport.json' with { type: 'json' };
import { modifiers, phraseList, prepositions, wordList } from './vocabulary.js';
import { Rank, reversed, wordingsOf, type Wording } from './wording.js';

/** How people ask for one common property. Each string is a list, parted by commas. */
export interface LexiconEntry {
  /** Nouns that mean just this property. A predicate with one as its label matches. */
  nouns: string;
  /** A `Kind`. */
  kind: string;
  /** Other labels that match, though nobody asks with them. */
  columns?: string;
  /** Nouns that people ask with, but that are too vague to match on. */
  loose?: string;
  /** The usual types of its subjects and values. */
  subjects?: string;
  values?: string;
  /** What the subject does to the value, and the value to the subject. A label with a starred verb matches. */
  does?: string;
  doneBy?: string;
  /** What the subject is to the value. */
  inverseNouns?: string;
  /** For a flag, what the subject is or does when it is set. */
  whether?: string;
  /** Whole questions about the subject, and about the value. */
  questions?: string[];
  inverseQuestions?: string[];
  /** Further words that questions for it may hold. */
  words?: string;
  units?: string;
  symmetric?: boolean;
}

export const lexicon: readonly LexiconEntry[] = [
  general,
  places,
  people,
  commerce,
  organisations,
  media,
  science,
  sport,
  software,
].flat();

export const kindOf = (entry: LexiconEntry): Kind => entry.kind as Kind;

export interface LexiconMatch {
  entry: LexiconEntry;
  /** Whether the entry describes the predicate's inverse step, as "parent" does for `parentOf`. */
  inverse: boolean;
  /** The label's words that the entry does not cover: "ship" in "ship city". */
  modifier?: string;
}

const keyOf = ({ form, text }: Pick<Wording, 'form' | 'text'>): string =>
  form === 'noun' || form === 'holder' ? `${form} ${singular(text)}` : `${form} ${text}`;

const matchesByKey = new Map<string, LexiconMatch[]>();

function matchesOf(wording: Pick<Wording, 'form' | 'text'>): LexiconMatch[] {
  if (matchesByKey.size === 0) indexLexicon();
  return matchesByKey.get(keyOf(wording)) ?? [];
}

function indexLexicon(): void {
  for (const entry of lexicon) {
    const labels = [
      ...wordingsOf('noun', [...phraseList(entry.nouns), ...phraseList(entry.columns)], Rank.lexicon),
      ...wordingsOf('whether', phraseList(entry.whether), Rank.lexicon),
      // A starred verb is the entry's own. Others, such as "make", serve many properties.
      ...(['does', 'doneBy'] as const).flatMap((form) =>
        wordingsOf(form, ownVerbs(entry[form]), Rank.lexicon),
      ),
    ];
    for (const inverse of [false, true]) {
      for (const key of (inverse ? reversed(labels) : labels).map(keyOf)) {
        matchesByKey.set(key, [...(matchesByKey.get(key) ?? []), { entry, inverse }]);
      }
    }
  }
}

const ownVerbs = (list?: string): string[] =>
  phraseList(list).flatMap((verb) => (verb.endsWith('*') ? [verb.slice(0, -1)] : []));

const verbsOf = (list?: string): string[] => phraseList(list).map((verb) => verb.replace('*', ''));

/** The entries that a predicate with these wordings of its own may be, the likeliest first. */
export function matchLexicon(own: readonly Wording[], valueKind: ValueKind): LexiconMatch[] {
  const labels = own.filter(({ rank }) => rank <= Rank.shortened).sort((a, b) => a.rank - b.rank);
  const fits = ({ entry, inverse }: LexiconMatch) =>
    inverse
      ? valueKind === 'entity' || valueKind === 'text'
      : wordList(kindWords[kindOf(entry)].storedAs).includes(valueKind);
  // A rating may be "good", and a size "large".
  const nearlyFits = ({ entry }: LexiconMatch) =>
    entry.kind === 'number' && (valueKind === 'text' || valueKind === 'entity');
  const whole = labels.flatMap(matchesOf).sort((a, b) => Number(a.inverse) - Number(b.inverse));
  const endings = labels.flatMap(matchEnding);
  const choices = [
    whole.filter(fits),
    whole.filter(nearlyFits),
    endings.filter(fits),
    endings.filter(nearlyFits),
  ];
  return choices.find((matches) => matches.length > 0) ?? [];
}

/** Matches "home phone" as a "phone", but not "former owner" as an "owner". */
function matchEnding({ form, text }: Wording): LexiconMatch[] {
  const parts = text.split(' ');
  if (form !== 'noun' || parts.some((word) => prepositions.has(word) || modifiers.includes(word))) return [];
  return parts.slice(1).flatMap((_, at) => {
    const modifier = parts.slice(0, at + 1).join(' ');
    return matchesOf({ form, text: parts.slice(at + 1).join(' ') }).map((match) => ({ ...match, modifier }));
  });
}

/** An entry's wordings, for the step that it describes and for that step's inverse. */
export function entryWordings(entry: LexiconEntry, modifier?: string): [Wording[], Wording[]] {
  const rank = modifier ? Rank.loose : Rank.lexicon;
  const nouns = phraseList(entry.nouns);
  const relations = [
    ...wordingsOf('noun', modifier ? nouns.map((noun) => `${modifier} ${noun}`) : [], Rank.lexicon),
    ...wordingsOf('noun', nouns, rank),
    ...wordingsOf('noun', phraseList(entry.loose), Rank.loose),
    ...wordingsOf('holder', phraseList(entry.inverseNouns), rank),
    ...wordingsOf('does', verbsOf(entry.does), rank),
    ...wordingsOf('doneBy', verbsOf(entry.doneBy), rank),
  ];
  const questions = wordingsOf('question', entry.questions ?? [], rank);
  // A symmetric fact may be stored either way round, but the forward step has the first claim.
  const mirrored = entry.symmetric
    ? [...relations, ...questions].map((each) => ({ ...each, rank: Rank.generic }))
    : [];
  return [
    [...relations, ...questions, ...wordingsOf('whether', phraseList(entry.whether), rank)],
    [...reversed(relations), ...wordingsOf('question', entry.inverseQuestions ?? [], rank), ...mirrored],
  ];
}
