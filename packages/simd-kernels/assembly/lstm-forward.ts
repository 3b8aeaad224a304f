// The LSTM over a forest. Each projection and each state is a block with one row for each sample, and a task
// works on the rows from `first` to `end`, at most CHUNK of them.
import { partBytes, step } from './gates';
import { CHUNK, product, setRow } from './product';
import { roundedProduct } from './rounded-product';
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

/** Multiplies the rows that are listed at the start of the scratch memory, and adds the bias. */
function affine(
  scratch: usize,
  rows: usize,
  inner: usize,
  weights: usize,
  width: usize,
  bias: usize,
  rounded: bool,
  spare: usize,
): void {
  if (rounded) return roundedProduct(scratch, rows, inner, weights, width, bias, spare);
  for (let row: usize = 0; row < rows; row++) copy(load<usize>(scratch + row * 8, 4), bias, width);
  product<f32>(scratch, rows, 4, inner, weights, width, true);
}

/** projection = (vector ∘ mask)·W + b */
function project(
  scratch: usize,
  dimension: usize,
  width: usize,
  kernel: usize,
  bias: usize,
  rounded: bool,
  masks: usize,
  inputs: usize,
  count: usize,
  first: usize,
  end: usize,
): void {
  const maskedRows = scratch + CHUNK * 8;
  const spare = maskedRows + CHUNK * dimension * 4;
  let rows: usize = 0;
  for (let index: usize = 0; index < count; index++) {
    const input = changetype<Input>(inputs + index * offsetof<Input>());
    for (let sample = first; sample < end; sample++) {
      const masked = maskedRows + rows * dimension * 4;
      if (masks) multiplyElements(masked, input.vector, masks + sample * dimension * 4, dimension);
      setRow(scratch, rows++, masks ? masked : input.vector, input.projection + sample * width * 4);
      if (rows < CHUNK) continue;
      affine(scratch, rows, dimension, kernel, width, bias, rounded, spare);
      rows = 0;
    }
  }
  affine(scratch, rows, dimension, kernel, width, bias, rounded, spare);
}

function recur(
  scratch: usize,
  units: usize,
  recurrent: usize,
  rounded: bool,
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
    if (rounded)
      roundedProduct(scratch, rows, units, recurrent, width, zeros, recurrences + CHUNK * 4 * part);
    else product<f32>(scratch, rows, 4, units, recurrent, width, false);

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
  rounded: bool,
  masks: usize,
  taped: bool,
  inputs: usize,
  inputCount: usize,
  nodes: usize,
  nodeCount: usize,
  first: usize,
  end: usize,
): void {
  project(
    scratch,
    dimension,
    4 * padded(units),
    kernel,
    bias,
    rounded,
    masks,
    inputs,
    inputCount,
    first,
    end,
  );
  recur(scratch, units, recurrent, rounded, nodes, nodeCount, first, end, taped);
}
