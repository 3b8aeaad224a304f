// Pairs whose sentences differ in one word, so that the label turns on what the two words mean.
import { tokenize, words, type Entity, type KbIndex } from '@kbqa/kb-index';
import type { LabelledPair } from '@kbqa/text-encoder';
import { createRandom } from '@kbqa/training';
import { RELATIONS } from './k-bert-word-net.js';

const FILLERS = ['a', 'an', 'the', 'is', 'are'];
const WORDINGS = { contradiction: ['opposite', 'not'], entailment: ['same', 'is'], neutral: ['maybe'] };

const areInflections = (a: string, b: string): boolean => a.slice(0, 3) === b.slice(0, 3);

/** Where a hypothesis swaps one word, the whole premise with that swap, under the pair's own label. */
export function swapsIn(pairs: readonly LabelledPair[]): LabelledPair[] {
  return pairs.flatMap(({ first, second, label }) => {
    const [premise, hypothesis] = [words(first), words(second)];
    const isOnlyIn = (other: string[]) => (word: string) => !other.includes(word) && !FILLERS.includes(word);
    const [added, ...more] = hypothesis.filter(isOnlyIn(premise));
    if (!added || more.length > 0) return [];
    const at = hypothesis.indexOf(added);
    const place = premise.findIndex(
      (word, place) =>
        isOnlyIn(hypothesis)(word) &&
        premise[place - 1] === hypothesis[at - 1] &&
        (premise[place + 1] === hypothesis[at + 1] || place === 1 || at === hypothesis.length - 1),
    );
    if (place < 0 || areInflections(premise[place], added)) return [];
    return { first: `${premise.join(' ')} .`, second: `${premise.with(place, added).join(' ')} .`, label };
  });
}

/** Premises with one word replaced by a relative from the same pairs' vocabulary, labelled by WordNet alone. */
export function substitutions(kb: KbIndex, pairs: readonly LabelledPair[], count: number): LabelledPair[] {
  const entitiesOf = (word: string): Entity[] => {
    const name = kb.names.find(word);
    return name === undefined ? [] : Array.from(kb.names.entities(name));
  };
  const spellings = new Map<Entity, string[]>();
  for (const word of new Set(pairs.flatMap(({ first, second }) => words(`${first} ${second}`)))) {
    for (const entity of entitiesOf(word)) spellings.set(entity, [...(spellings.get(entity) ?? []), word]);
  }

  const random = createRandom(1);
  const made: LabelledPair[] = [];
  while (made.length < count) {
    const [label, wordings] = Object.entries(WORDINGS)[made.length % 3];
    const { first } = random.pick(pairs);
    const { text, start, end } = random.pick(tokenize(first));
    const subjects = entitiesOf(text);
    // A word has the first relation that reaches it, as it does in a sentence tree.
    const related = new Map<string, string>();
    for (const { wording, path } of RELATIONS) {
      const objects = path.length > 0 ? subjects.flatMap((subject) => kb.reach({ subject, path })) : subjects;
      for (const word of objects.flatMap((object) => spellings.get(object) ?? [])) {
        if (!related.has(word) && !areInflections(word, text)) related.set(word, wording);
      }
    }
    const wording = random.pick(wordings);
    const choices = [...related.keys()].filter((word) => related.get(word) === wording);
    if (choices.length === 0) continue;
    made.push({ first, second: first.slice(0, start) + random.pick(choices) + first.slice(end), label });
  }
  return made;
}
