import { InputError } from '@kbqa/kb-index';
import type { Precision } from './load.js';
import { Graph, TYPES, type Value } from './onnx-graph.js';
import { quantise, ZERO } from './quantise.js';
import type { Safetensors, Weights } from './safetensors.js';

/**
 * Which inputs of an int8 product share a scale when they are rounded to bytes. The fewer share one, the less an
 * outlier spoils and the longer the product takes. 'by-token' is for inputs that are hardly ever negative.
 */
export type Rounding = 'by-text' | 'by-token' | 'by-block' | 'none';

const BLOCK_SIZE = 128;
const INT8_ARITHMETIC = 4;

/** GELU dips to -0.17, which a smaller scale would blow up. */
const LEAST_TOKEN_SCALE = 0.5;

/** A graph with the layers that transformers share. Each takes the name of its PyTorch module. */
export class Layers extends Graph {
  constructor(
    file: string,
    readonly weights: Safetensors,
    private readonly precision: Precision,
  ) {
    super(file);
  }

  parameter(name: string): Value {
    const { values, shape } = this.weights.read(name);
    return this.constant(values, shape);
  }

  embedding(name: string, ids: Value): Value {
    if (this.precision === 'float32') return this.apply('Gather', [this.parameter(`${name}.weight`), ids]);
    const table = this.weights.read(`${name}.weight`);
    const { bytes, scales } = quantise(table, table.shape[1]);
    const rows = this.apply('Gather', [this.constant(bytes, table.shape), ids]);
    const rowScales = this.apply('Gather', [this.constant(scales, [scales.length, 1]), ids]);
    const floats = this.apply('Cast', [rows], { to: TYPES.Float32Array });
    return this.apply('Mul', [this.apply('Sub', [floats, this.constant(Float32Array.of(ZERO))]), rowScales]);
  }

  linear(name: string, input: Value, rounding: Rounding = 'by-text'): Value {
    const matrix = this.weights.read(`${name}.weight`);
    const bias = this.weights.has(`${name}.bias`) ? [this.parameter(`${name}.bias`)] : [];
    if (this.precision === 'int8') {
      if (rounding === 'by-text') return this.productByText(input, matrix, bias);
      if (rounding === 'by-token') return this.productByToken(input, matrix, bias);
      if (rounding === 'by-block') return this.productByBlock(input, matrix, bias);
    }
    const transposed = this.apply('Transpose', [this.constant(matrix.values, matrix.shape)]);
    return this.plus(this.apply('MatMul', [input, transposed]), bias);
  }

  activation(name: string, input: Value): Value {
    if (name === 'relu') return this.apply('Relu', [input]);
    if (name === 'gelu') return this.fused('Gelu', [input]);
    if (['gelu_new', 'gelu_fast', 'gelu_pytorch_tanh'].includes(name)) return this.fused('FastGelu', [input]);
    throw new InputError(`The activation "${name}" is not known.`);
  }

  private plus(product: Value, bias: Value[]): Value {
    return bias.length > 0 ? this.apply('Add', [product, ...bias]) : product;
  }

  private productByText(input: Value, matrix: Weights, bias: Value[]): Value {
    const [rows, columns] = matrix.shape;
    const { bytes, scales } = quantise(matrix, columns);
    const transposed = new Int8Array(bytes.length);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++)
        transposed[column * rows + row] = bytes[row * columns + column] - ZERO;
    const weights = [this.constant(transposed, [columns, rows]), this.constant(scales)];
    return this.fused('DynamicQuantizeMatMul', [input, ...weights, '', ...bias]);
  }

  private productByToken(input: Value, matrix: Weights, bias: Value[]): Value {
    const largest = this.apply('ReduceMax', [input, this.integers(-1)]);
    const scales = this.apply('Max', [largest, this.constant(Float32Array.of(LEAST_TOKEN_SCALE))]);
    const scaled = this.apply('Mul', [input, this.apply('Reciprocal', [scales])]);
    return this.plus(this.apply('Mul', [this.productByText(scaled, matrix, []), scales]), bias);
  }

  private productByBlock(input: Value, matrix: Weights, bias: Value[]): Value {
    const [rows, columns] = matrix.shape;
    const { bytes, scales, blocks } = quantise(matrix, BLOCK_SIZE);
    const weights = [this.constant(bytes, [rows, blocks, BLOCK_SIZE]), this.constant(scales, [rows, blocks])];
    const settings = {
      K: columns,
      N: rows,
      bits: 8,
      block_size: BLOCK_SIZE,
      accuracy_level: INT8_ARITHMETIC,
    };
    return this.fused('MatMulNBits', [input, ...weights, '', '', ...bias], settings);
  }
}
