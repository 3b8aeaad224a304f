import { InputError, KbIndex, type Changes, type Fact, type KnowledgeBase } from '@kbqa/kb-index';

export interface ChangeReport {
  added: Fact[];
  removed: Fact[];
  /** Facts to remove that the model did not have. */
  notFound: Fact[];
}

export const objectText = ([, , object]: Fact): string | null =>
  typeof object === 'string' ? object : (object?.text ?? null);

export const factText = (fact: Fact): string => JSON.stringify([fact[0], fact[1], objectText(fact)]);

export function editable(kb: KnowledgeBase): KbIndex {
  if (kb instanceof KbIndex) return kb;
  throw new InputError(
    'The facts of this model are in a SPARQL store, so change them there. ' +
      'Then "kbqa facts DIR --from ADDRESS" reads the new names and computes the certificate again.',
  );
}

export function factsAbout(subjects: ReadonlySet<string>, kb: KbIndex): Fact[] {
  const facts: Fact[] = [];
  for (const fact of kb.facts()) if (subjects.has(fact[0])) facts.push(fact);
  return facts;
}

function without(facts: Fact[], others: Fact[], keyOf: (fact: Fact) => string = JSON.stringify): Fact[] {
  const keys = new Set(others.map((fact) => keyOf(fact)));
  return facts.filter((fact) => !keys.has(keyOf(fact)));
}

/** The changed facts, and what really changed: adding a known fact adds nothing. */
export function applyChanges(
  current: KnowledgeBase,
  changes: Changes,
): { kb: KbIndex; report: ChangeReport } {
  const old = editable(current);
  const [add, remove] = [[...(changes.add ?? [])], [...(changes.remove ?? [])]];
  const kb = old.withChanges({ ...changes, add, remove });
  if (kb.size === 0) throw new InputError('This would remove every fact, so nothing was changed.');

  const subjects = new Set([...add, ...remove].map(([subject]) => subject));
  const [before, after] = [factsAbout(subjects, old), factsAbout(subjects, kb)];
  const removed = without(before, after);
  const notFound = without(remove, [...removed, ...add], factText);
  return { kb, report: { added: without(after, before), removed, notFound } };
}
