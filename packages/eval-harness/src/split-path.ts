import { freebaseId } from '@kbqa/kb-import';
import { predicateOf, type KnowledgeBase, type Path } from '@kbqa/kb-index';

/** Steps are joined by spaces, but a predicate may hold spaces too, so the known ones decide where to split. */
export function pathSplitter(kb?: Pick<KnowledgeBase, 'predicates'>): (text: string) => Path {
  const wordsOf = (text: string): string[] => text.split(' ').filter(Boolean);
  const known = new Map(kb?.predicates.map(({ id }) => [wordsOf(id).join(' '), id]));
  const mostWords = [...known.keys()].reduce((most, id) => Math.max(most, wordsOf(id).length), 1);

  return (text) => {
    const words = wordsOf(text).map((word) => (known.has(word) ? word : freebaseId(word)));
    if (words.length < 2) return words;
    // The longest known first step from each word after which the rest can be split too.
    const steps = new Array<{ step: string; end: number } | undefined>(words.length);
    for (let start = words.length - 1; start >= 0; start--) {
      for (let end = Math.min(words.length, start + mostWords); end > start && !steps[start]; end--) {
        const step = words.slice(start, end).join(' ');
        const id = known.get(predicateOf(step));
        if (id === undefined || (end < words.length && !steps[end])) continue;
        steps[start] = { step: predicateOf(step) === step ? id : `^${id}`, end };
      }
    }
    const path: string[] = [];
    for (let next = steps[0]; next; next = steps[next.end]) path.push(next.step);
    return path.length > 0 ? path : words;
  };
}
