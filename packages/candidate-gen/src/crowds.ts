import { isInverse, type Entity, type KnowledgeBase, type Name } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { NamedMention } from './mention.js';
import type { PathInventory } from './path-inventory.js';

/** More namesakes than this with one path leave each too unlikely to matter. */
export const MOST_NAMESAKES = 24;
/** Smaller crowds are surveyed in well under a millisecond. */
const LEAST_TO_REMEMBER = 200;
const MOST_REMEMBERED = 128;

type Crowd = Required<Omit<Candidate, 'mention'>>[];

/** Candidates for a name that many entities share: one for each path, however many entities have it. */
export class Crowds {
  private readonly remembered = new Map<Name, Crowd>();

  constructor(
    private readonly kb: KnowledgeBase,
    private readonly paths: PathInventory,
    /** Decides which namesakes are kept. */
    private readonly order: (entities: Entity[]) => Promise<Entity[]>,
  ) {}

  async candidates(mention: NamedMention): Promise<Candidate[]> {
    const { kb, remembered } = this;
    const { name } = mention;
    const entities = kb.names.entities(name);
    const crowd = remembered.get(name) ?? (await this.survey(Array.from(entities)));
    // A remote store's facts may change.
    if (kb.isLocal && entities.length >= LEAST_TO_REMEMBER) {
      // A map keeps its order of insertion, so the first key is the one used longest ago.
      remembered.delete(name);
      if (remembered.size >= MOST_REMEMBERED) remembered.delete(remembered.keys().next().value!);
      remembered.set(name, crowd);
    }
    return crowd.map(({ entity, path, namesakes }) => ({ mention, entity, path, namesakes }));
  }

  private async survey(unordered: Entity[]): Promise<Crowd> {
    const entities = await this.order(unordered);
    const holders = new Map<string, Entity[]>();
    const described: Entity[] = [];
    (await this.kb.steps(entities)).forEach((steps, at) => {
      if (described.length < MOST_NAMESAKES && !steps.every(isInverse)) described.push(entities[at]);
      for (const step of steps) {
        const others = holders.get(step);
        if (!others) holders.set(step, [entities[at]]);
        else if (others.length < MOST_NAMESAKES) others.push(entities[at]);
      }
    });
    return this.paths.startingWith([...holders.keys()]).map((path) => {
      const namesakes = path.length > 0 ? holders.get(path[0])! : described;
      return { entity: namesakes[0], path, namesakes };
    });
  }
}

/** Replaces each candidate that stands for a crowd by one for each of its entities. */
export function spread(candidates: Candidate[]): Candidate[] {
  if (!candidates.some(({ namesakes }) => namesakes)) return candidates;
  return candidates.flatMap(({ namesakes, ...candidate }) =>
    namesakes ? namesakes.map((entity) => ({ ...candidate, entity })) : candidate,
  );
}
