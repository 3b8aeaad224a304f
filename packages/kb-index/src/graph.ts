import { seek, type Adjacency } from './adjacency.js';
import { groupBy, type Groups } from './groups.js';
import type { Entity } from './knowledge-base.js';
import { NONE, NumberList } from './number-list.js';

/** A step as a number: twice its predicate's number, plus one if it is inverse. */
export type StepNumber = number;

/** Walks the facts by number, with no string in sight. */
export class Graph {
  readonly entityCount: number;
  private readonly directions: readonly Adjacency[];
  private reached?: Uint8Array;

  constructor(forward: Adjacency, backward: Adjacency) {
    this.directions = [forward, backward];
    this.entityCount = forward.starts.length - 1;
  }

  /** The steps that leave an entity, the forward ones first. */
  steps(entity: Entity): StepNumber[] {
    const steps: StepNumber[] = [];
    for (let direction = 0; direction < 2; direction++) {
      const adjacency = this.directions[direction];
      const end = adjacency.starts[entity + 1];
      for (let row = adjacency.starts[entity]; row < end;) {
        const predicate = adjacency.predicates[row];
        steps.push(predicate * 2 + direction);
        row = seek(adjacency, row + 1, end, predicate + 1);
      }
    }
    return steps;
  }

  /** The distinct known entities at the end of a path. One fact may point at its own subject; a chain may not. */
  reach(subject: Entity, path: readonly StepNumber[]): Entity[] {
    const barred = path.length > 1 ? subject : NONE;
    let frontier = [subject];
    for (const step of path) frontier = this.advance(frontier, step, barred);
    return frontier;
  }

  /** For each step, the entities that it leaves, of those that are `wanted`. */
  subjectsByStep(stepCount: number, wanted: (entity: Entity) => boolean): Groups {
    const [steps, entities] = [new NumberList(), new NumberList()];
    for (let entity = 0; entity < this.entityCount; entity++) {
      if (!wanted(entity)) continue;
      for (const step of this.steps(entity)) {
        steps.push(step);
        entities.push(entity);
      }
    }
    return groupBy(steps.view(), stepCount, entities.view());
  }

  private advance(frontier: readonly Entity[], step: StepNumber, barred: Entity): Entity[] {
    const adjacency = this.directions[step & 1];
    const { starts, predicates, targets } = adjacency;
    const predicate = step >> 1;
    // One entity's targets are distinct already.
    const reached = frontier.length > 1 ? (this.reached ??= new Uint8Array(this.entityCount)) : undefined;
    const next: Entity[] = [];
    for (const entity of frontier) {
      const end = starts[entity + 1];
      let row = seek(adjacency, starts[entity], end, predicate);
      for (; row < end && predicates[row] === predicate; row++) {
        const target = targets[row];
        if (target === NONE || target === barred || reached?.[target]) continue;
        if (reached) reached[target] = 1;
        next.push(target);
      }
    }
    if (reached) for (const target of next) reached[target] = 0;
    return next;
  }
}
