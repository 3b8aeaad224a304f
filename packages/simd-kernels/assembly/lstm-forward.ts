// The LSTM over a forest. Each projection and each state is a block with one row for each sample, and a task
// works on the rows from `first` to `end`, at most CHUNK of them.
import { partBytes, step } from './gates';
import { CHUNK, product, setRow } from './product';
import { copy, multiplyElements, padded, zero } from './vector';

@unmanaged
class Input {
  vector: usize;
  projection: usize;
}

@unmanaged
class Node {
  depth: usize;
  /** The parent's state, or 0 for a root. */
  parent: usize;
  projection: usize;
  state: usize;
}

function nodeAt(nodes: usize, index: usize): Node {
  return changetype<Node>(nodes + index * offsetof<Node>());
}

/** projection = (vector ∘ mask)·W + b */
function project(
  scratch: usize,
  dimension: usize,
  width: usize,
  kernel: usize,
  bias: usize,
  masks: usize,
  inputs: usize,
  count: usize,
  first: usize,
  end: usize,
): void {
  let rows: usize = 0;
  for (let index: usize = 0; index < count; index++) {
    const input = changetype<Input>(inputs + index * offsetof<Input>());
    for (let sample = first; sample < end; sample++) {
      const masked = scratch + CHUNK * 8 + rows * dimension * 4;
      const projection = input.projection + sample * width * 4;
      if (masks) multiplyElements(masked, input.vector, masks + sample * dimension * 4, dimension);
      copy(projection, bias, width);
      setRow(scratch, rows++, masks ? masked : input.vector, projection);
      if (rows < CHUNK) continue;
      product(scratch, rows, 4, dimension, kernel, width, true);
      rows = 0;
    }
  }
  product(scratch, rows, 4, dimension, kernel, width, true);
}

function recur(
  scratch: usize,
  units: usize,
  recurrent: usize,
  nodes: usize,
  count: usize,
  first: usize,
  end: usize,
  taped: bool,
): void {
  const part = partBytes(units);
  const width = padded(units) * 4;
  const samples = end - first;
  const zeros = scratch + CHUNK * 8;
  const gates = zeros + 4 * part;
  const recurrences = gates + 4 * part;
  zero(zeros, width);
  for (let index: usize = 0; index < count;) {
    // Gather the next parents of one depth. Siblings stand together, and share h·U.
    const depth = nodeAt(nodes, index).depth;
    let stop = index;
    let rows: usize = 0;
    for (let last: usize = 0; stop < count && nodeAt(nodes, stop).depth == depth; stop++) {
      const parent = nodeAt(nodes, stop).parent;
      if (parent == last) continue;
      if (rows + samples > CHUNK) break;
      for (let sample = first; sample < end; sample++, rows++) {
        setRow(scratch, rows, parent + sample * 2 * part, recurrences + rows * 4 * part);
      }
      last = parent;
    }
    product(scratch, rows, 4, units, recurrent, width, false);

    let shared = recurrences - samples * 4 * part;
    for (let last: usize = 0; index < stop; index++) {
      const node = nodeAt(nodes, index);
      if (node.parent != last) shared += samples * 4 * part;
      last = node.parent;
      for (let sample = first; sample < end; sample++) {
        const state = node.state + sample * 2 * part;
        const recurrence = last ? shared + (sample - first) * 4 * part : zeros;
        const parent = last ? last + sample * 2 * part : zeros;
        step(
          node.projection + sample * 4 * part,
          recurrence,
          parent,
          state,
          taped ? state + 2 * part : gates,
          part,
        );
        if (taped) zero(state + 6 * part, 2 * padded(units));
      }
    }
  }
}

export function lstmForward(
  scratch: usize,
  dimension: usize,
  units: usize,
  kernel: usize,
  recurrent: usize,
  bias: usize,
  masks: usize,
  taped: bool,
  inputs: usize,
  inputCount: usize,
  nodes: usize,
  nodeCount: usize,
  first: usize,
  end: usize,
): void {
  project(scratch, dimension, 4 * padded(units), kernel, bias, masks, inputs, inputCount, first, end);
  recur(scratch, units, recurrent, nodes, nodeCount, first, end, taped);
}
