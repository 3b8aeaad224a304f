import { words, type Entity, type KnowledgeBase, type Path } from '@kbqa/kb-index';
import { closestSpan } from './closest-span.js';
import { Crowds, MOST_NAMESAKES } from './crowds.js';
import { exactMentions } from './mention-finder.js';
import type { Mention, NamedMention } from './mention.js';
import { PathInventory } from './path-inventory.js';
import { qualifiedSubjects, type Subject } from './qualified-mentions.js';
import type { Question } from './question.js';

/** An entity that the question may name, and a path that it may ask for. */
export interface Candidate extends Subject {
  path: Path;
  /** Where many share a name, the entities that this one candidate stands for. `spread` gives each its own. */
  namesakes?: readonly Entity[];
}

/** Gives each question's candidates. Any function of this shape can stand in for the built-in one. */
export type CandidateGenerator = (questions: readonly Question[]) => Promise<Candidate[][]>;

export interface CandidateOptions {
  /** The paths on offer. By default, every predicate. */
  paths?: PathInventory;
  /** By default the paper's: n-grams that are names, with one Levenshtein mention for each entity. */
  findMentions?: (question: Question) => NamedMention[];
  /** Whether a value beside a name, as in "Paris, Texas", picks among its entities. */
  qualifiers?: boolean;
  /** Whether namesakes with more facts come first. It decides which are kept when there are too many. */
  mostFactsFirst?: boolean;
}

export function createCandidateGenerator(
  kb: KnowledgeBase,
  options: CandidateOptions = {},
): CandidateGenerator {
  const {
    paths = new PathInventory(kb.predicates.map(({ id }) => [id])),
    findMentions,
    qualifiers,
  } = options;

  const inOrder = async <Item>(items: Item[], entityOf: (item: Item) => Entity): Promise<Item[]> => {
    if (!options.mostFactsFirst) return items;
    const counts = await kb.factCounts(items.map(entityOf));
    return [...items.keys()].sort((a, b) => counts[b] - counts[a]).map((at) => items[at]);
  };
  const crowds = new Crowds(kb, paths, (entities) => inOrder(entities, (entity) => entity));

  /** The entities of uncommon names one by one, and the candidates of names that many share. */
  async function subjectsOf(question: Question): Promise<{ subjects: Subject[]; crowded: Candidate[] }> {
    const mentions = findMentions?.(question) ?? exactMentions(question, kb.names);
    const subjects: Subject[] = [];
    let crowded: Candidate[] = [];
    for (const mention of mentions) {
      const entities = kb.names.entities(mention.name);
      if (entities.length > MOST_NAMESAKES) crowded = crowded.concat(await crowds.candidates(mention));
      else for (const entity of entities) subjects.push({ mention, entity });
    }
    if (findMentions && qualifiers && mentions.length > 1)
      subjects.push(...(await qualifiedSubjects(question, mentions, kb)));
    const kept = findMentions ? subjects : keepClosest(question, subjects, kb);
    return { subjects: await inOrder(kept, ({ entity }) => entity), crowded };
  }

  return async (questions) => {
    const found = await Promise.all(questions.map(subjectsOf));
    const steps = await kb.steps(found.flatMap(({ subjects }) => subjects.map(({ entity }) => entity)));
    let next = 0;
    return found.map(({ subjects, crowded }) => {
      const candidates: Candidate[] = [];
      for (const { mention, entity } of subjects) {
        for (const path of paths.startingWith(steps[next++])) candidates.push({ mention, entity, path });
      }
      return crowded.length > 0 ? candidates.concat(crowded) : candidates;
    });
  };
}

/** Where several n-grams name one entity, keeps the one nearest to its main name. */
function keepClosest(question: Question, subjects: Subject[], kb: KnowledgeBase): Subject[] {
  const mentionsOf = new Map<Entity, Mention[]>();
  for (const { entity, mention } of subjects)
    mentionsOf.set(entity, [...(mentionsOf.get(entity) ?? []), mention]);
  return Array.from(mentionsOf, ([entity, mentions]) => {
    if (mentions.length === 1) return { entity, mention: mentions[0] };
    const closest = closestSpan(question, words(kb.value(entity).name), mentions);
    const mention = mentions.find(({ start, end }) => start === closest.start && end === closest.end);
    return { entity, mention: mention ?? mentions[0] };
  });
}
