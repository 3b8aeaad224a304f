import { addProduct, sumLanes } from './vector';

function adaGrad(value: usize, square: usize, gradient: v128, rate: v128): void {
  const sum = v128.load(square);
  v128.store(value, f32x4.sub(v128.load(value), f32x4.div(f32x4.mul(rate, gradient), f32x4.sqrt(sum))));
  v128.store(square, addProduct(sum, gradient, gradient));
}

/**
 * One AdaGrad step for each cell (row a, row b, target, weight), on weight·(a·b + biases − target)².
 * A row has `width` floats, and its last four are the bias and three zeros. Gives the summed loss.
 */
export function factorise(
  cells: usize,
  count: usize,
  vectors: usize,
  squares: usize,
  width: usize,
  rate: f32,
): f64 {
  const bias = (width - 4) * 4;
  const rates = f32x4.splat(rate);
  let loss: f64 = 0;
  for (let cell = cells; cell < cells + count * 16; cell += 16) {
    const a = usize(load<f32>(cell)) * width * 4;
    const b = usize(load<f32>(cell, 4)) * width * 4;
    let sum = f32x4.add(v128.load(vectors + a + bias), v128.load(vectors + b + bias));
    for (let at: usize = 0; at < bias; at += 16)
      sum = addProduct(sum, v128.load(vectors + a + at), v128.load(vectors + b + at));
    const error = sumLanes(sum) - load<f32>(cell, 8);
    const weighted = error * load<f32>(cell, 12);
    loss += weighted * error;

    const slope = f32x4.splat(weighted);
    for (let at: usize = 0; at < bias; at += 16) {
      const before = v128.load(vectors + a + at);
      adaGrad(vectors + a + at, squares + a + at, f32x4.mul(slope, v128.load(vectors + b + at)), rates);
      adaGrad(vectors + b + at, squares + b + at, f32x4.mul(slope, before), rates);
    }
    const biasSlope = f32x4.replace_lane(f32x4.splat(0), 0, weighted);
    adaGrad(vectors + a + bias, squares + a + bias, biasSlope, rates);
    adaGrad(vectors + b + bias, squares + b + bias, biasSlope, rates);
  }
  return loss;
}
