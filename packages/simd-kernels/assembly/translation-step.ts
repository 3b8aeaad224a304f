// One step of TransE, in two jobs. The first only reads the vectors, and in the second each row has one owner.
import { addSize, lengthOf } from './translations';
import { addProduct, flush } from './vector';

/** Its square is still far from a denormal. */
const LEAST_VALUE: f32 = 1e-15;

const CACHE_LINE: usize = 64;
const ROWS_AHEAD: usize = 32;

/**
 * Reads a word of each cache line of the listed rows. WebAssembly cannot prefetch, but these reads wait for
 * memory side by side, where those of the arithmetic would wait in turn. Storing `sink` keeps them compiled.
 */
function warm(rows: usize, rowsEnd: usize, table: usize, bytes: usize, sink: usize): void {
  let bits = 0;
  for (let row = rows; row < rowsEnd; row += 4) {
    const start = table + load<usize>(row) * bytes;
    for (let at = start; at < start + bytes; at += CACHE_LINE) bits |= load<i32>(at);
  }
  store<i32>(sink, bits);
}

/** Gives ‖subject + predicate − object‖, and writes the difference or, for norm 1, its signs. */
function measure(triple: usize, vectors: usize, bytes: usize, norm: i32, direction: usize): f32 {
  const subject = vectors + load<usize>(triple) * bytes;
  const predicate = vectors + load<usize>(triple, 4) * bytes;
  const object = vectors + load<usize>(triple, 8) * bytes;
  const zero = f32x4.splat(0);
  let sum = zero;
  for (let at: usize = 0; at < bytes; at += 16) {
    const x = f32x4.sub(
      f32x4.add(v128.load(subject + at), v128.load(predicate + at)),
      v128.load(object + at),
    );
    sum = addSize(sum, x, norm);
    // A comparison that holds is the integer −1.
    v128.store(
      direction + at,
      norm == 1 ? f32x4.convert_i32x4_s(i32x4.sub(f32x4.lt(x, zero), f32x4.gt(x, zero))) : x,
    );
  }
  return lengthOf(sum, norm);
}

function slopeOf(weight: f32, distance: f32, norm: i32): f32 {
  return norm == 1 ? weight : distance == 0 ? 0 : weight / distance;
}

/**
 * Each group is a fact and its negatives, and its loss is Σ max(0, margin + d(fact) − d(negative)).
 * The gradient for a triple's subject is its slope times its direction.
 */
export function marginLoss(
  _scratch: usize,
  triples: usize,
  first: usize,
  count: usize,
  groupSize: usize,
  vectors: usize,
  width: usize,
  norm: i32,
  margin: f32,
  directions: usize,
  slopes: usize,
  loss: usize,
): void {
  const bytes = width * 4;
  warm(triples + first * groupSize * 12, triples + (first + count) * groupSize * 12, vectors, bytes, loss);
  let total: f32 = 0;
  for (let fact = first * groupSize; fact < (first + count) * groupSize; fact += groupSize) {
    const own = measure(triples + fact * 12, vectors, bytes, norm, directions + fact * bytes);
    let violations: f32 = 0;
    for (let negative = fact + 1; negative < fact + groupSize; negative++) {
      const distance = measure(triples + negative * 12, vectors, bytes, norm, directions + negative * bytes);
      const shortfall = margin + own - distance;
      const violated = f32(shortfall > 0);
      total += violated * shortfall;
      violations += violated;
      store<f32>(slopes + negative * 4, slopeOf(-violated, distance, norm));
    }
    store<f32>(slopes + fact * 4, slopeOf(violations, own, norm));
  }
  store<f32>(loss, total);
}

function adaGrad(
  row: usize,
  squares: usize,
  gradient: usize,
  bytes: usize,
  rate: f32,
  toLength1: bool,
): void {
  let sum = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    const g = flush(v128.load(gradient + at), LEAST_VALUE);
    const seen = addProduct(v128.load(squares + at), g, g);
    const value = addProduct(v128.load(row + at), f32x4.div(g, f32x4.sqrt(seen)), f32x4.splat(-rate));
    v128.store(squares + at, seen);
    v128.store(row + at, value);
    v128.store(gradient + at, f32x4.splat(0));
    sum = addSize(sum, value, 2);
  }
  if (!toLength1) return;
  const scale = f32x4.splat(1 / max<f32>(lengthOf(sum, 2), LEAST_VALUE));
  for (let at: usize = 0; at < bytes; at += 16) v128.store(row + at, f32x4.mul(v128.load(row + at), scale));
}

/**
 * Takes an AdaGrad step for this owner's rows, and scales the entities among them to length 1.
 * `latest` holds, for each row, the last place in `triples` that names it, counted from 1; it starts and ends as
 * zeros. Each place links to the one before, so a row's gradient is summed in one order, whoever owns it.
 */
export function descendRows(
  scratch: usize,
  triples: usize,
  count: usize,
  owner: usize,
  owners: usize,
  vectors: usize,
  squares: usize,
  width: usize,
  entities: usize,
  rate: f32,
  directions: usize,
  slopes: usize,
  latest: usize,
): void {
  const bytes = width * 4;
  const gradient = scratch;
  const links = gradient + bytes;
  const rows = links + count * 12;
  let rowsEnd = rows;
  for (let triple: usize = 0; triple < count; triple++) {
    if (load<f32>(slopes + triple * 4) == 0) continue;
    for (let place = triple * 3; place < triple * 3 + 3; place++) {
      const row = load<usize>(triples + place * 4);
      // Owners take turns by the cache line of `latest`.
      if (((row >> 4) & (owners - 1)) != owner) continue;
      const before = load<usize>(latest + row * 4);
      store<usize>(links + place * 4, before);
      store<usize>(latest + row * 4, place + 1);
      store<usize>(rowsEnd, row);
      rowsEnd += usize(before == 0) * 4;
    }
  }

  memory.fill(gradient, 0, bytes);
  for (let listed = rows; listed < rowsEnd; listed += 4) {
    if ((listed - rows) % (ROWS_AHEAD * 4) == 0) {
      const end = min(listed + ROWS_AHEAD * 4, rowsEnd);
      warm(listed, end, vectors, bytes, rowsEnd);
      warm(listed, end, squares, bytes, rowsEnd);
    }
    const row = load<usize>(listed);
    for (let link = load<usize>(latest + row * 4); link != 0; link = load<usize>(links + (link - 1) * 4)) {
      const triple = (link - 1) / 3;
      const slope = load<f32>(slopes + triple * 4);
      const weight = f32x4.splat(link == triple * 3 + 3 ? -slope : slope);
      const direction = directions + triple * bytes;
      for (let at: usize = 0; at < bytes; at += 16)
        v128.store(gradient + at, addProduct(v128.load(gradient + at), v128.load(direction + at), weight));
    }
    store<usize>(latest + row * 4, 0);
    adaGrad(vectors + row * bytes, squares + row * bytes, gradient, bytes, rate, row < entities);
  }
}
