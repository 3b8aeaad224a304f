import { words, type Entity, type KnowledgeBase, type Path } from '@kbqa/kb-index';
import { closestSpan } from './closest-span.js';
import { exactMentions } from './mention-finder.js';
import type { Mention, NamedMention } from './mention.js';
import { PathInventory } from './path-inventory.js';
import { qualifiedSubjects, type Subject } from './qualified-mentions.js';
import type { Question } from './question.js';

/** An entity that the question may name, and a path that it may ask for. */
export interface Candidate extends Subject {
  path: Path;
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

/** More namesakes than this with one path leave each too unlikely to matter. */
const MOST_NAMESAKES_OF_A_PATH = 24;

export function createCandidateGenerator(
  kb: KnowledgeBase,
  options: CandidateOptions = {},
): CandidateGenerator {
  const {
    paths = new PathInventory(kb.predicates.map(({ id }) => [id])),
    findMentions,
    qualifiers,
  } = options;

  async function subjectsOf(question: Question): Promise<Subject[]> {
    const mentions = findMentions?.(question) ?? exactMentions(question, kb.names);
    const subjects: Subject[] = [];
    for (const mention of mentions) {
      for (const entity of kb.names.entities(mention.name)) subjects.push({ mention, entity });
    }
    if (!findMentions) return keepClosest(question, subjects, kb);
    if (qualifiers && mentions.length > 1)
      subjects.push(...(await qualifiedSubjects(question, mentions, kb)));
    return subjects;
  }

  return async (questions) => {
    let subjects = await Promise.all(questions.map(subjectsOf));
    if (options.mostFactsFirst) subjects = await Promise.all(subjects.map((each) => byFactCount(each, kb)));
    const steps = await kb.steps(subjects.flatMap((each) => each.map(({ entity }) => entity)));
    let next = 0;
    return subjects.map((each) => {
      const candidates: Candidate[] = [];
      const admit = each.length > MOST_NAMESAKES_OF_A_PATH ? namesakeLimit() : undefined;
      for (const { mention, entity } of each) {
        for (const path of paths.startingWith(steps[next++])) {
          if (!admit || admit(mention, path)) candidates.push({ mention, entity, path });
        }
      }
      return candidates;
    });
  };
}

function namesakeLimit(): (mention: Mention, path: Path) => boolean {
  const admitted = new Map<Mention, Map<Path, number>>();
  return (mention, path) => {
    let counts = admitted.get(mention);
    if (!counts) admitted.set(mention, (counts = new Map<Path, number>()));
    const count = counts.get(path) ?? 0;
    counts.set(path, count + 1);
    return count < MOST_NAMESAKES_OF_A_PATH;
  };
}

async function byFactCount(subjects: Subject[], kb: KnowledgeBase): Promise<Subject[]> {
  const counts = await kb.factCounts(subjects.map(({ entity }) => entity));
  return [...subjects.keys()].sort((a, b) => counts[b] - counts[a]).map((at) => subjects[at]);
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
