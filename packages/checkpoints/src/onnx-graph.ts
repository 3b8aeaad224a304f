import { appendFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import protobuf from 'protobufjs';

/** The fields of onnx.proto that are written. */
const SCHEMA = `syntax = "proto2";
  message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated OperatorSet operatorSets = 8; }
  message OperatorSet { optional string domain = 1; optional int64 version = 2; }
  message Graph {
    repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
    repeated Value inputs = 11; repeated Value outputs = 12;
  }
  message Node {
    repeated string inputs = 1; repeated string outputs = 2; optional string operator = 4;
    repeated Attribute attributes = 5; optional string domain = 7;
  }
  message Attribute {
    optional string name = 1; optional float f = 2; optional int64 i = 3; repeated int64 ints = 8;
    optional int32 type = 20;
  }
  message Tensor {
    repeated int64 dims = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
    repeated Entry externalData = 13; optional int32 location = 14;
  }
  message Entry { optional string key = 1; optional string value = 2; }
  message Value { optional string name = 1; optional Type type = 2; }
  message Type { optional TensorType tensor = 1; }
  message TensorType { optional int32 type = 1; optional Shape shape = 2; }
  message Shape { repeated Dimension dims = 1; }
  message Dimension { optional int64 size = 1; optional string name = 2; }`;

export const TYPES = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, Int32Array: 6, BigInt64Array: 7 };
const ATTRIBUTE = { float: 1, integer: 2, integers: 7 };
const FLOAT_ATTRIBUTES = ['epsilon', 'scale'];
const EXTERNAL = 1;
const FUSED = 'com.microsoft';

/** Larger constants go to the data file, where each starts on a page so that it can be mapped. */
const PAGE_BYTES = 4096;

type Attributes = Record<string, number | number[]>;
type ElementType = keyof typeof TYPES;

/** The name of a value in the graph. */
export type Value = string;

/** Builds an ONNX file. Weights go to disk as they are added. */
export class Graph {
  private readonly parts = { nodes: [], constants: [], inputs: [], outputs: [] } as Record<string, object[]>;
  private readonly dataFile: string;
  private dataLength = 0;
  private count = 0;

  constructor(private readonly file: string) {
    this.dataFile = `${file}_data`;
  }

  /** A dimension that varies is given as a name. */
  input(name: string, type: ElementType, dims: (number | string)[]): Value {
    const shape = { dims: dims.map((size) => (typeof size === 'string' ? { name: size } : { size })) };
    this.parts.inputs.push({ name, type: { tensor: { type: TYPES[type], shape } } });
    return name;
  }

  output(name: string, value: Value): void {
    this.parts.nodes.push({ operator: 'Identity', inputs: [value], outputs: [name] });
    this.parts.outputs.push({ name, type: { tensor: { type: TYPES.Float32Array } } });
  }

  constant(values: Float32Array | Uint8Array | Int8Array | BigInt64Array, dims = [values.length]): Value {
    const tensor = { name: this.newName(), dims, type: TYPES[values[Symbol.toStringTag]] };
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.parts.constants.push({ ...tensor, ...(data.length < PAGE_BYTES ? { data } : this.append(data)) });
    return tensor.name;
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  /** Applies a standard operator. An empty name skips an optional input. */
  apply(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.node('', operator, inputs, attributes, 1)[0];
  }

  /** Applies one of ONNX Runtime's own operators, which do several steps in one pass. */
  fused(operator: string, inputs: Value[], attributes: Attributes = {}): Value {
    return this.node(FUSED, operator, inputs, attributes, 1)[0];
  }

  /** Into equal parts, along the last axis. */
  split(value: Value, parts: number): Value[] {
    return this.node('', 'Split', [value], { axis: -1, num_outputs: parts }, parts);
  }

  save(): void {
    const operatorSets = [
      { domain: '', version: 18 },
      { domain: FUSED, version: 1 },
    ];
    const model = { irVersion: 8, operatorSets, graph: { name: basename(this.file), ...this.parts } };
    appendFileSync(this.dataFile, '', { flush: true });
    writeFileSync(this.file, protobuf.parse(SCHEMA).root.lookupType('Model').encode(model).finish(), {
      flush: true,
    });
  }

  private node(
    domain: string,
    operator: string,
    inputs: Value[],
    settings: Attributes,
    count: number,
  ): Value[] {
    const outputs = Array.from({ length: count }, () => this.newName());
    const attributes = Object.entries(settings).map(([name, value]) => {
      if (Array.isArray(value)) return { name, type: ATTRIBUTE.integers, ints: value };
      if (FLOAT_ATTRIBUTES.includes(name)) return { name, type: ATTRIBUTE.float, f: value };
      return { name, type: ATTRIBUTE.integer, i: value };
    });
    this.parts.nodes.push({ domain, operator, inputs, outputs, attributes });
    return outputs;
  }

  private append(data: Uint8Array): object {
    const place = { location: basename(this.dataFile), offset: this.dataLength, length: data.length };
    const padding = new Uint8Array(-data.length & (PAGE_BYTES - 1));
    for (const bytes of [data, padding]) appendFileSync(this.dataFile, bytes);
    this.dataLength += data.length + padding.length;
    const externalData = Object.entries(place).map(([key, value]) => ({ key, value: String(value) }));
    return { location: EXTERNAL, externalData };
  }

  private newName(): Value {
    return `value${this.count++}`;
  }
}
