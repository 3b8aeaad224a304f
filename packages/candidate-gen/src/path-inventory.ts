import { isInverse, pathKey, type Path } from '@kbqa/kb-index';

/** The paths that a model can choose between, numbered. */
export class PathInventory {
  readonly paths: readonly Path[];
  private readonly byKey = new Map<string, number>();
  /** Candidates carry the inventory's own arrays, so most look-ups need no key. */
  private readonly byIdentity = new Map<Path, number>();
  private readonly byFirstStep = new Map<string | undefined, Path[]>();

  constructor(paths: Iterable<Path>) {
    const distinct: Path[] = [];
    for (const path of paths) {
      if (this.byKey.has(pathKey(path))) continue;
      this.byKey.set(pathKey(path), distinct.length);
      this.byIdentity.set(path, distinct.length);
      distinct.push(path);
      const siblings = this.byFirstStep.get(path.at(0));
      if (siblings) siblings.push(path);
      else this.byFirstStep.set(path.at(0), [path]);
    }
    this.paths = distinct;
  }

  /** A path's number, or -1. */
  indexOf(path: Path): number {
    return this.byIdentity.get(path) ?? this.byKey.get(pathKey(path)) ?? -1;
  }

  /** The paths open to an entity with these steps. The empty path, a description, needs a fact of its own. */
  startingWith(steps: readonly string[]): Path[] {
    const descriptions = this.byFirstStep.get(undefined);
    const paths = descriptions && !steps.every(isInverse) ? [...descriptions] : [];
    for (const step of steps) for (const path of this.byFirstStep.get(step) ?? []) paths.push(path);
    return paths;
  }
}
