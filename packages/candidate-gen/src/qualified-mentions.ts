import { isInverse, type Entity, type KnowledgeBase } from '@kbqa/kb-index';
import type { Mention, NamedMention } from './mention.js';
import type { Question } from './question.js';

/** An entity, and where the question may name it. */
export interface Subject {
  mention: Mention;
  entity: Entity;
}

const MOST_NAMESAKES = 64;

/**
 * Names made precise by one of their own values: "Springfield, Illinois", "Paris in Texas", "1971 Ford Mustang".
 * The value must be the entity's only one for its predicate, so a neighbour of France does not qualify France.
 */
export async function qualifiedSubjects(
  question: Question,
  mentions: readonly NamedMention[],
  kb: KnowledgeBase,
): Promise<Subject[]> {
  const subjects: Subject[] = [];
  for (const { name, qualifier } of neighbouringNames(question, mentions)) {
    const entities = Array.from(kb.names.entities(name.name));
    const meant = kb.names.entities(qualifier.name);
    if (entities.length > MOST_NAMESAKES || meant.length > MOST_NAMESAKES) continue;

    const ids = new Set(Array.from(meant, (entity) => kb.value(entity).id));
    const steps = await kb.steps(entities);
    const queries = entities.flatMap((subject, at) =>
      steps[at].filter((step) => !isInverse(step)).map((step) => ({ subject, path: [step] })),
    );
    const values = await kb.follow(queries);
    const qualified = queries.filter((_, at) => values[at].length === 1 && ids.has(values[at][0].id));
    const span = { start: Math.min(name.start, qualifier.start), end: Math.max(name.end, qualifier.end) };
    const mention: Mention = { ...span, name: name.name, match: 'qualified' };
    for (const entity of new Set(qualified.map(({ subject }) => subject))) subjects.push({ mention, entity });
  }
  return subjects;
}

/** Pairs of a name and what may qualify it: a name after it, or a number before it. */
function neighbouringNames(
  { words }: Question,
  mentions: readonly NamedMention[],
): { name: NamedMention; qualifier: NamedMention }[] {
  const whole = mentions.filter(({ match }) => match !== 'partial');
  const qualifies = (name: Mention, other: Mention): boolean =>
    other.start === name.end ||
    (other.start === name.end + 1 && words[name.end] === 'in') ||
    (other.end === name.start && /^\d/.test(words[other.start]));
  return whole.flatMap((name) =>
    whole.filter((other) => qualifies(name, other)).map((qualifier) => ({ name, qualifier })),
  );
}
