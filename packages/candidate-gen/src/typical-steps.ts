import type { KnowledgeBase } from '@kbqa/kb-index';

const PEERS = 32;
const TYPICAL_SHARE = 0.5;

/** Which steps go together: most entities with a population also have an area. */
export class TypicalSteps {
  private readonly companions = new Map<string, string[]>();

  constructor(private readonly kb: KnowledgeBase) {}

  /**
   * A restricted view in which each entity also seems to have the hidden steps that are typical of its visible ones.
   * They have no values, and the entity's own hidden facts play no part. A question about one of them then picks
   * it and can be declined, where it would otherwise settle for the nearest visible step.
   */
  presumedIn(view: KnowledgeBase, isHidden: (step: string) => boolean): KnowledgeBase {
    const steps: KnowledgeBase['steps'] = async (entities) => {
      const visible = await view.steps(entities);
      await Promise.all(Array.from(new Set(visible.flat()), (step) => this.survey(step)));
      return visible.map((own) => [
        ...new Set([...own, ...own.flatMap((step) => this.companions.get(step)!.filter(isHidden))]),
      ]);
    };
    return { ...view, steps };
  }

  private async survey(step: string): Promise<void> {
    if (this.companions.has(step)) return;
    const peers = await this.kb.steps(await this.kb.subjects(step, PEERS));
    const counts = new Map<string, number>();
    for (const other of peers.flat()) counts.set(other, (counts.get(other) ?? 0) + 1);
    const typical = [...counts.keys()].filter((other) => counts.get(other)! >= TYPICAL_SHARE * peers.length);
    this.companions.set(step, typical);
  }
}
