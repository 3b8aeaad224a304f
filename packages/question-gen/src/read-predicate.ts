import type { ValueKind } from '@kbqa/kb-index';
import { observedKind } from './kind.js';
import { readComment, readLabel } from './label-shape.js';
import { matchLexicon, type LexiconMatch } from './lexicon.js';
import { memoize } from './memoize.js';
import type { PredicateSample } from './sample-graph.js';
import { typeName } from './type-names.js';
import type { PredicateWordings } from './user-wordings.js';
import { plain } from './vocabulary.js';
import { Rank, wordingsOf, type Wording } from './wording.js';

/** What a predicate's names and values say about it, before its subjects' types are known. */
export interface ReadPredicate extends PredicateSample {
  valueKind: ValueKind;
  /** The forward step's wordings, from the predicate's own labels and comment. */
  own: Wording[];
  /** The lexicon entries that it may be. */
  matches: LexiconMatch[];
  /** Subject types that its id names, the nearest first: "album" and "music" in `music/album/release_type`. */
  namedTypes: string[];
  given?: PredicateWordings;
}

const PATH_ID = /^(?:www\.freebase\.com)?\/?((?:\w+\/)+)(\w+)$/;

/** Gives a function that reads predicates, and each distinct label only once. */
export function predicateReader(): (sample: PredicateSample, given?: PredicateWordings) => ReadPredicate {
  const nameOfType = memoize((part: string) => typeName(part.replaceAll('_', ' ')));
  const read = memoize((kind: ValueKind) =>
    memoize((label: string) => {
      const own = readLabel(label, kind);
      return { own, matches: matchLexicon(own, kind) };
    }),
  );
  return (sample, given) => {
    const { id, label, aliases, comment, givesType } = sample.predicate;
    const valueKind = observedKind(sample.predicate, sample.values.flat());
    const [, folders, property] = PATH_ID.exec(id) ?? [];
    const parts = folders?.split('/').filter(Boolean) ?? [];
    // A single slash is more likely to be in a column's name, as in "price/unit".
    const isPath = parts.length >= 2;
    const spelledFromId =
      isPath && label.replace(/[\W_]/g, '').endsWith((parts.join('') + property).replaceAll('_', ''));
    const labels = [
      spelledFromId ? property.replaceAll('_', ' ') : label,
      ...aliases,
      ...(givesType ? ['type'] : []),
    ];
    // A "company name" that repeats its subject's name is not that subject's company.
    const isOwnName =
      sample.values.length > 0 &&
      sample.values.every((some, at) => some.some(({ name }) => name === sample.subjects[at].name));
    const readings = isOwnName
      ? [
          read(valueKind)('name'),
          { own: wordingsOf('noun', labels.map(plain).filter(Boolean), Rank.own), matches: [] },
        ]
      : labels.map(read(valueKind));
    return {
      ...sample,
      valueKind,
      own: [...readings.flatMap(({ own }) => own), ...readComment(comment)],
      matches: readings.flatMap(({ matches }) => matches),
      namedTypes: isPath ? parts.slice(-2).reverse().map(nameOfType) : [],
      given,
    };
  };
}
