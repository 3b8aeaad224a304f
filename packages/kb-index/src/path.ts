/** Steps from a subject to its answers. A step is a predicate id, with `^` before an inverse one. */
export type Path = readonly string[];

export const isInverse = (step: string): boolean => step.startsWith('^');

export const predicateOf = (step: string): string => (isInverse(step) ? step.slice(1) : step);

export const invert = (step: string): string => (isInverse(step) ? step.slice(1) : `^${step}`);

/** One string for each distinct path, to key a map with. */
export const pathKey = (path: Path): string => path.join('\t');
