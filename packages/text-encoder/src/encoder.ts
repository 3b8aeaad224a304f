import { createKernels, type Kernels } from '@kbqa/simd-kernels';
import { yieldToEventLoop } from '@kbqa/training';
import type * as tf from '@tensorflow/tfjs-core';
import { readConfig, type BertConfig } from './config.js';
import { Device, type Backend } from './device.js';
import { embeddingsOf, type Embeddings } from './embeddings.js';
import { CONFIG_FILE, jsonFile, readWeights, WEIGHTS_FILE, type CheckpointFiles } from './files.js';
import { layerOf, type Layer } from './layer.js';
import { Pass } from './pass.js';
import { isSentenceFile, readSentenceSettings, sentenceFiles, type Pooling } from './pooling.js';
import { inChunks } from './rows.js';
import { Tokenizer, type EncoderInput } from './tokenizer.js';
import { WeightStore } from './weight-store.js';

export interface EncoderOptions {
  /** The default is tfjs-node if it is loaded. */
  backend?: Backend;
  /** Encoders that train together must share their kernels. */
  kernels?: Kernels;
}

export interface Listeners {
  onProgress?: (progress: { done: number; total: number }) => void;
  signal?: AbortSignal;
}

/** Sequences are run this many numbers of hidden state at a time: 2,048 tokens of MiniLM. */
const CHUNK_FLOATS = 2048 * 384;

/** A BERT with its tokenizer. It owns its weights until `dispose`. */
export class Encoder {
  /** Changes to it are used by later passes, and saved. */
  readonly config: BertConfig;
  readonly tokenizer: Tokenizer;
  readonly weights: WeightStore;
  pooling: Pooling;
  /** Longer texts are cut to this many tokens. */
  maxTokens: number;
  private readonly otherFiles: CheckpointFiles;

  /** Use `openEncoder`. */
  constructor(
    files: CheckpointFiles,
    readonly device: Device,
  ) {
    this.config = readConfig(files);
    this.tokenizer = new Tokenizer(files);
    const settings = readSentenceSettings(files, this.config.max_position_embeddings);
    [this.pooling, this.maxTokens] = [settings.pooling, settings.maxTokens];
    this.otherFiles = Object.fromEntries(Object.entries(files).filter(([path]) => isDescription(path)));
    this.weights = new WeightStore(device.kernels, readWeights(files));
    try {
      // Asking for the weights loads them, so a faulty checkpoint is refused here.
      void [this.embeddings, this.layers];
      this.weights.detach();
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get embeddings(): Embeddings {
    return embeddingsOf(this.weights, this.config);
  }

  get layers(): Layer[] {
    return Array.from({ length: this.config.num_hidden_layers }, (_, layer) =>
      layerOf(this.weights, this.config, `encoder.layer.${layer}`),
    );
  }

  /** Runs of inputs that are large enough for quick products, and small enough to take little memory. */
  chunksOf(inputs: readonly EncoderInput[]): EncoderInput[][] {
    return inChunks(inputs, CHUNK_FLOATS / this.config.hidden_size, ({ ids }) => ids.length);
  }

  /** Runs `read` with no dropout and no gradients. Its tensors are disposed of, so it must give plain data. */
  infer<Result>(read: (pass: Pass) => Result): Result {
    return this.device.run(() => read(new Pass(this)));
  }

  /** For any number of inputs, the row that `read` gives for each. It lets other work run between chunks. */
  async inferRows(
    inputs: readonly EncoderInput[],
    read: (chunk: EncoderInput[], pass: Pass) => tf.Tensor2D,
    { onProgress, signal }: Listeners = {},
  ): Promise<Float32Array[]> {
    const rows: Float32Array[] = [];
    for (const chunk of this.chunksOf(inputs)) {
      signal?.throwIfAborted();
      const values = this.infer((pass) => read(chunk, pass).dataSync<'float32'>());
      const width = values.length / chunk.length;
      chunk.forEach((_, row) => rows.push(values.slice(row * width, (row + 1) * width)));
      onProgress?.({ done: rows.length, total: inputs.length });
      await yieldToEventLoop();
    }
    return rows;
  }

  inputOf(text: string): EncoderInput {
    return this.tokenizer.single(text, this.maxTokens);
  }

  /** Like `inputOf`, but a text always gives the same object, by which frozen layers know it again. */
  rememberInputs(): (text: string) => EncoderInput {
    const known = new Map<string, EncoderInput>();
    return (text) => {
      const input = known.get(text) ?? this.inputOf(text);
      known.set(text, input);
      return input;
    };
  }

  /** Takes texts to vectors of length 1. */
  async embed(texts: readonly string[], listeners?: Listeners): Promise<Float32Array[]> {
    const inputs = texts.map((text) => this.inputOf(text));
    return this.inferRows(inputs, (chunk, pass) => pass.unitVectors(chunk), listeners);
  }

  /** The files of a checkpoint that transformers and sentence-transformers open. */
  toFiles(): CheckpointFiles {
    const { config } = this;
    const makesVectors = !/ForSequenceClassification|ForQuestionAnswering/.test(String(config.architectures));
    const others = Object.entries(this.otherFiles).filter(([path]) => makesVectors || !isSentenceFile(path));
    const precision = ['torch_dtype', 'dtype'].filter((key) => key in config).map((key) => [key, 'float32']);
    return {
      ...Object.fromEntries(others),
      ...(makesVectors && sentenceFiles(this, config.hidden_size)),
      [CONFIG_FILE]: jsonFile({ ...config, ...Object.fromEntries(precision) }),
      [WEIGHTS_FILE]: this.weights.pack(config.model_type),
    };
  }

  /** An encoder with weights of its own, which can be trained together with this one. */
  copy(): Encoder {
    const copy = new Encoder(this.toFiles(), this.device);
    return Object.assign(copy, { pooling: this.pooling, maxTokens: this.maxTokens });
  }

  dispose(): void {
    this.weights.remove('');
  }
}

/** Other copies of the weights, such as ONNX, are not kept: they would be out of date after training. */
export const isDescription = (path: string): boolean => /^(\d+_\w+\/)?[^/]+\.(json|txt)$/.test(path);

/** Opens the files of a Hugging Face checkpoint of BERT or TAPAS. */
export async function openEncoder(files: CheckpointFiles, options: EncoderOptions = {}): Promise<Encoder> {
  return new Encoder(files, await Device.open(options.kernels ?? (await createKernels()), options.backend));
}
