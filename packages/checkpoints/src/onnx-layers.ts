import { InputError } from '@kbqa/kb-index';
import type { Precision } from './load.js';
import { Graph, TYPES, type Value } from './onnx-graph.js';
import { quantise, ZERO } from './quantise.js';
import type { Safetensors, Weights } from './safetensors.js';

/** How the weights of a product are rounded, where the precision is int8. */
export type Rounding = 'by-row' | 'by-block' | 'none';

const BLOCK_SIZE = 128;
const INT8_ARITHMETIC = 4;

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

  linear(name: string, input: Value, rounding: Rounding = 'by-row'): Value {
    const matrix = this.weights.read(`${name}.weight`);
    const bias = this.weights.has(`${name}.bias`) ? [this.parameter(`${name}.bias`)] : [];
    if (this.precision === 'int8' && rounding === 'by-row') return this.productByRow(input, matrix, bias);
    if (this.precision === 'int8' && rounding === 'by-block') return this.productByBlock(input, matrix, bias);
    const transposed = this.apply('Transpose', [this.constant(matrix.values, matrix.shape)]);
    const product = this.apply('MatMul', [input, transposed]);
    return bias.length > 0 ? this.apply('Add', [product, ...bias]) : product;
  }

  activation(name: string, input: Value): Value {
    if (name === 'relu') return this.apply('Relu', [input]);
    if (name === 'gelu') return this.fused('Gelu', [input]);
    if (['gelu_new', 'gelu_fast', 'gelu_pytorch_tanh'].includes(name)) return this.fused('FastGelu', [input]);
    throw new InputError(`The activation "${name}" is not known.`);
  }

  /** The quickest product. Its input is rounded to bytes on one scale for the whole text. */
  private productByRow(input: Value, matrix: Weights, bias: Value[]): Value {
    const [rows, columns] = matrix.shape;
    const { bytes, scales } = quantise(matrix, columns);
    const transposed = new Int8Array(bytes.length);
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++)
        transposed[column * rows + row] = bytes[row * columns + column] - ZERO;
    const weights = [this.constant(transposed, [columns, rows]), this.constant(scales)];
    return this.fused('DynamicQuantizeMatMul', [input, ...weights, '', ...bias]);
  }

  /** Half as quick, but each block of each token has its own scale, so an outlier spoils little. */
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
