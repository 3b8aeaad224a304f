import { isInverse, type Entity, type KnowledgeBase, type Name, type Path } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { NamedMention } from './mention.js';
import type { PathInventory } from './path-inventory.js';

/** More namesakes than this with one path leave each too unlikely to matter. */
export const MOST_NAMESAKES = 24;
/** A survey can take milliseconds, so this many of their candidates are remembered, in about 50 MB. */
const MOST_REMEMBERED = 2_000_000;

/** The paths that leave a name's entities, and beside each the entities that it leaves. */
interface Crowd {
  paths: Path[];
  namesakes: Entity[][];
}

/** Candidates for a name that many entities share: one for each path, however many entities have it. */
export class Crowds {
  private readonly remembered = new Map<Name, Crowd>();
  private rememberedPaths = 0;

  constructor(
    private readonly kb: KnowledgeBase,
    private readonly paths: PathInventory,
    /** Decides which namesakes are kept. */
    private readonly order: (entities: Entity[]) => Promise<Entity[]>,
  ) {}

  async candidates(mention: NamedMention): Promise<Candidate[]> {
    const { paths, namesakes } =
      this.remembered.get(mention.name) ?? (await this.surveyAndRemember(mention.name));
    return paths.map((path, at) => ({ mention, entity: namesakes[at][0], path, namesakes: namesakes[at] }));
  }

  private async surveyAndRemember(name: Name): Promise<Crowd> {
    const crowd = await this.survey(name);
    // A remote store's facts may change.
    if (!this.kb.isLocal) return crowd;
    if (this.rememberedPaths > MOST_REMEMBERED) {
      this.remembered.clear();
      this.rememberedPaths = 0;
    }
    this.remembered.set(name, crowd);
    this.rememberedPaths += crowd.paths.length;
    return crowd;
  }

  private async survey(name: Name): Promise<Crowd> {
    const entities = await this.order(Array.from(this.kb.names.entities(name)));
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
    const paths = this.paths.startingWith([...holders.keys()]);
    return { paths, namesakes: paths.map((path) => (path.length > 0 ? holders.get(path[0])! : described)) };
  }
}

/** Replaces each candidate that stands for a crowd by one for each of its entities. */
export function spread(candidates: Candidate[]): Candidate[] {
  if (!candidates.some(({ namesakes }) => namesakes)) return candidates;
  return candidates.flatMap(({ namesakes, ...candidate }) =>
    namesakes ? namesakes.map((entity) => ({ ...candidate, entity })) : candidate,
  );
}
