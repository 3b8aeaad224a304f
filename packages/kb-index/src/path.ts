/** Steps from a subject to its answers. A step is a predicate id, with `^` before an inverse one. */
export type Path = readonly string[];

export const isInverse = (step: string): boolean => step.startsWith('^');

export const predicateOf = (step: string): string => (isInverse(step) ? step.slice(1) : step);

export const invert = (step: string): string => (isInverse(step) ? step.slice(1) : `^${step}`);

/** One string for each distinct path, to key a map with. */
export const pathKey = (path: Path): string => path.join('\t');

export const MAIN_NAME = 'http://www.w3.org/2000/01/rdf-schema#label';
export const OTHER_NAME = 'http://www.w3.org/2004/02/skos/core#altLabel';

/** Whether a step belongs in a description of its subject: any of the subject's own predicates but its names. */
export const describes = (step: string): boolean =>
  !isInverse(step) && step !== MAIN_NAME && step !== OTHER_NAME;
