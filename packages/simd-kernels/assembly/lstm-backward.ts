import { partBytes, stepBackward } from './gates';
import { CHUNK, product, setRow } from './product';
import { add, copy, padded, zero } from './vector';

/**
 * A vector, and the nodes whose gates it fed: a parent with its children, or an input with its readers.
 * Their gates' gradients are summed first, so a shared vector costs one row of each product.
 */
@unmanaged
class Fan {
  vector: usize;
  gradient: usize;
  /** A list of the nodes' states, from its first address to its end. */
  first: usize;
  end: usize;
}

/** How many fans go into one product for the weights' gradient. */
const DEPTH: usize = 64;

function fanAt(fans: usize, index: usize): Fan {
  return changetype<Fan>(fans + index * offsetof<Fan>());
}

/** The sum over the fan's nodes of `size` floats at `offset`: in `spare`, unless there is just one node. */
function sumOver(fan: Fan, offset: usize, size: usize, spare: usize): usize {
  if (fan.end == fan.first + 4) return load<usize>(fan.first) + offset;
  zero(spare, size);
  for (let node = fan.first; node < fan.end; node += 4) add(spare, load<usize>(node) + offset, size);
  return spare;
}

/** Adds dz·Wᵀ to each fan's gradient, which has `size` floats and their padding. */
export function inputGradient(
  scratch: usize,
  units: usize,
  size: usize,
  transposed: usize,
  fans: usize,
  count: usize,
): void {
  const part = partBytes(units);
  const width = padded(units) * 4;
  for (let first: usize = 0; first < count; first += CHUNK) {
    const rows = min(CHUNK, count - first);
    for (let row: usize = 0; row < rows; row++) {
      const fan = fanAt(fans, first + row);
      setRow(scratch, row, sumOver(fan, 2 * part, width, scratch + CHUNK * 8 + row * 4 * part), fan.gradient);
    }
    product<f32>(scratch, rows, 4, width, transposed, padded(size), true);
  }
}

/** Takes some parents' children one step back. Roots pass no weights, since nothing lies before them. */
export function lstmBackward(
  scratch: usize,
  units: usize,
  transposed: usize,
  fans: usize,
  count: usize,
): void {
  for (let index: usize = 0; index < count; index++) {
    const fan = fanAt(fans, index);
    for (let node = fan.first; node < fan.end; node += 4)
      stepBackward(fan.vector, load<usize>(node), partBytes(units));
  }
  if (transposed) inputGradient(scratch, units, units, transposed, fans, count);
}

/** Adds vectorsᵀ·dz to one gate's columns of `weights`, which is [size, 4·units], and Σ dz to those of `bias`. */
export function weightGradient(
  scratch: usize,
  units: usize,
  size: usize,
  gate: usize,
  weights: usize,
  bias: usize,
  fans: usize,
  count: usize,
): void {
  const width = padded(units);
  // An odd number of cache lines spreads a column of `vectors` over all cache sets.
  const step = (padded(size) | 16) * 4;
  const vectors = scratch + padded(size) * 8;
  const panels = vectors + DEPTH * step;
  const spare = panels + DEPTH * width * 4;
  const biasSum = spare + width * 4;
  const sums = biasSum + width * 4;
  zero(biasSum, (size + 1) * width);
  for (let row: usize = 0; row < size; row++) setRow(scratch, row, vectors + row * 4, sums + row * width * 4);

  for (let first: usize = 0; first < count; first += DEPTH) {
    const inner = min(DEPTH, count - first);
    for (let index: usize = 0; index < inner; index++) {
      const fan = fanAt(fans, first + index);
      const dz = sumOver(fan, (2 + gate) * width * 4, width, spare);
      copy(vectors + index * step, fan.vector, size);
      if (bias) add(biasSum, dz, width);
      for (let at: usize = 0; at < width * 4; at += 32) {
        v128.store(panels + at * inner + index * 32, v128.load(dz + at));
        v128.store(panels + at * inner + index * 32, v128.load(dz + at, 16), 16);
      }
    }
    product<f32>(scratch, size, step, inner, panels, width, true);
  }

  for (let row: usize = 0; row < size; row++)
    add(weights + (row * 4 + gate) * units * 4, sums + row * width * 4, units);
  if (bias) add(bias + gate * units * 4, biasSum, units);
}
