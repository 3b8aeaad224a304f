/**
 * The cells of a question's score matrix that are facts, one for each candidate. All other cells are masked.
 * The three lists are of one length.
 */
export interface Cells {
  /** The row: which context the candidate's mention gives. */
  contexts: readonly number[];
  /** Any numbers that are equal for the same entity. */
  entities: readonly number[];
  /** The column: the path's number. */
  paths: readonly number[];
}

/** Members numbered from 0 by group, in the order in which the groups first appear. */
export interface Groups {
  of: number[];
  count: number;
}

export function groupsOf(keys: readonly number[]): Groups {
  const numbers = new Map<number, number>();
  const of = keys.map((key) => {
    let number = numbers.get(key);
    if (number === undefined) numbers.set(key, (number = numbers.size));
    return number;
  });
  return { of, count: numbers.size };
}

export function selectCells({ contexts, entities, paths }: Cells, kept: readonly number[]): Cells {
  const select = (values: readonly number[]): number[] => kept.map((cell) => values[cell]);
  return { contexts: select(contexts), entities: select(entities), paths: select(paths) };
}
