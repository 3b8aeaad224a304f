import type { Entity } from '@kbqa/kb-index';
import DataLoader from 'dataloader';

const SUBJECTS_A_REQUEST = 200;

/**
 * Joins the look-ups of one kind, such as a path, that are asked for at the same moment into a few requests.
 * It remembers nothing afterwards, so a later look-up sees the store as it is then.
 */
export function batched<Kind, Result>(
  lookUp: (kind: Kind, entities: readonly Entity[]) => Promise<Result[]>,
): (kind: Kind, entity: Entity) => Promise<Result> {
  const waiting = new Map<string, DataLoader<Entity, Result>>();
  return (kind, entity) => {
    const key = JSON.stringify(kind);
    let loader = waiting.get(key);
    if (!loader) {
      const send = (entities: readonly Entity[]) => {
        waiting.delete(key);
        return lookUp(kind, entities);
      };
      waiting.set(key, (loader = new DataLoader(send, { maxBatchSize: SUBJECTS_A_REQUEST })));
    }
    return loader.load(entity);
  };
}
