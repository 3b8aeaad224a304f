/**
 * Sequences as trees, in which a node stands for all the sequences that start with its path.
 * Nodes are sorted by depth, and siblings stand together.
 */
export interface Forest {
  /** Each node's parent, or -1 for a root. */
  parents: Int32Array;
  /** The row of the inputs that each node reads. */
  inputs: Int32Array;
  /** The first node of each depth, and then the number of nodes. */
  levels: number[];
  /** The node where each sequence ends, or -1 if it is empty. */
  ends: Int32Array;
}

export type Sequences = readonly ArrayLike<number>[];

function itemAt(sequence: ArrayLike<number>, depth: number, reversed: boolean): number {
  return sequence[reversed ? sequence.length - 1 - depth : depth];
}

/** The sequences' indices in dictionary order, which puts those with a common start side by side. */
export function dictionaryOrder(sequences: Sequences, reversed: boolean): number[] {
  return sequences
    .map((_, index) => index)
    .sort((first, second) => {
      const a = sequences[first];
      const b = sequences[second];
      for (let depth = 0; depth < a.length && depth < b.length; depth++) {
        const difference = itemAt(a, depth, reversed) - itemAt(b, depth, reversed);
        if (difference !== 0) return difference;
      }
      return a.length - b.length;
    });
}

/** The trie of some sequences, read from their starts or, if reversed, from their ends. */
export function forestOf(sequences: Sequences, reversed: boolean): Forest {
  const most = sequences.reduce((sum, sequence) => sum + sequence.length, 0);
  const parents = new Int32Array(most);
  const inputs = new Int32Array(most);
  const ends = new Int32Array(sequences.length).fill(-1);
  const levels = [0];
  let nodes = 0;
  let unfinished = dictionaryOrder(sequences, reversed);
  for (
    let depth = 0;
    (unfinished = unfinished.filter((index) => sequences[index].length > depth)).length;
    depth++
  ) {
    for (const index of unfinished) {
      const input = itemAt(sequences[index], depth, reversed);
      if (nodes === levels[depth] || parents[nodes - 1] !== ends[index] || inputs[nodes - 1] !== input) {
        parents[nodes] = ends[index];
        inputs[nodes++] = input;
      }
      ends[index] = nodes - 1;
    }
    levels.push(nodes);
  }
  return { parents: parents.subarray(0, nodes), inputs: inputs.subarray(0, nodes), levels, ends };
}
