import { InputError } from '@kbqa/kb-index';
import { basename, join } from 'node:path';
import { cachePath, digestOf, makeOnce } from './cache.js';
import { Checkpoint } from './checkpoint.js';
import { int8Overflows } from './int8-overflow.js';
import type { CheckpointSource, LoadOptions } from './models.js';
import { importPeer } from './peer.js';
import { openSession, type Session } from './session.js';
import { vocabularyFileOf } from './tokenizer-files.js';
import { Tokenizer } from './tokenizer.js';

export type Task =
  'feature-extraction' | 'text-classification' | 'question-answering' | 'text2text-generation';
export type Precision = NonNullable<LoadOptions['precision']>;

export interface Loaded {
  checkpoint: Checkpoint;
  tokenizer: Tokenizer;
  /** One, or an encoder and a decoder. */
  sessions: Session[];
  fingerprint: string;
  dispose: () => Promise<void>;
}

interface Graphs {
  files: string[];
  digest: string;
}

/** Raise this when the exporter's graphs change, so that those in caches are made again. */
const EXPORT_VERSION = 2;

const ENCODERS = ['bert', 'distilbert', 'dpr'];

const TASKS: Record<Task, { exported: string[]; graphs: string[]; output: string }> = {
  'feature-extraction': { exported: ENCODERS, graphs: ['model'], output: 'last_hidden_state' },
  'text-classification': { exported: ENCODERS, graphs: ['model'], output: 'logits' },
  'question-answering': { exported: ENCODERS, graphs: ['model'], output: 'start_logits' },
  'text2text-generation': { exported: ['t5'], graphs: ['encoder_model', 'decoder_model'], output: 'logits' },
};

/** Fetches a checkpoint, exports it to ONNX unless it comes so, and opens it. */
export async function load(source: CheckpointSource, task: Task, options: LoadOptions): Promise<Loaded> {
  // A missing peer is reported before anything is downloaded.
  const peer = await importPeer();
  const checkpoint = await Checkpoint.open(source, options);
  const tokenizer = new Tokenizer(peer, checkpoint);
  const canExport =
    TASKS[task].exported.includes(checkpoint.config.model_type ?? '') && checkpoint.safetensors.length > 0;
  const { files, digest } = await (canExport ? exportedGraphs : publishedGraphs)(checkpoint, task, options);

  const sessions: Session[] = [];
  const dispose = async (): Promise<void> => {
    await Promise.all(sessions.map((session) => session.dispose()));
  };
  try {
    const settings = { threads: options.threads, overflows: await int8Overflows(peer) };
    for (const file of files) sessions.push(await openSession(peer, file, settings));
    options.signal?.throwIfAborted();
    if (!sessions[files.length - 1].outputNames.includes(TASKS[task].output))
      throw new InputError(`"${checkpoint.name}" was not made for ${task}. Choose a checkpoint that was.`);
    const fingerprint = digestOf(digest + (await checkpoint.digest([vocabularyFileOf(checkpoint)])));
    return { checkpoint, tokenizer, sessions, fingerprint, dispose };
  } catch (error) {
    await dispose();
    throw error;
  }
}

async function exportedGraphs(checkpoint: Checkpoint, task: Task, options: LoadOptions): Promise<Graphs> {
  const { precision = 'int8' } = options;
  const weights = await checkpoint.digest(['config.json', ...checkpoint.safetensors]);
  const digest = digestOf(JSON.stringify([weights, task, precision]));
  // Users store vectors under the digest, so a better export of the same weights must not change it.
  const folder = await makeOnce(cachePath('onnx', `${digest}-${EXPORT_VERSION}`), async (draft) => {
    const { exportOnnx } = await import('./export-onnx.js');
    await exportOnnx(checkpoint, task, draft, { ...options, precision });
  });
  return { files: TASKS[task].graphs.map((graph) => join(folder, `${graph}.onnx`)), digest };
}

async function publishedGraphs(checkpoint: Checkpoint, task: Task, options: LoadOptions): Promise<Graphs> {
  const { name, config, onnx } = checkpoint;
  const endings = options.precision === 'float32' ? ['.onnx'] : ['_quantized.onnx', '.onnx'];
  const paths = TASKS[task].graphs.map((graph) => {
    const [path] = endings.flatMap((ending) => onnx.filter((path) => basename(path) === graph + ending));
    if (path) return path;
    if (TASKS[task].exported.includes(config.model_type ?? '')) throw checkpoint.lacks('model.safetensors');
    throw new InputError(
      `"${name}" is a ${config.model_type} model with no ${graph}.onnx, and only ${TASKS[task].exported.join(', ')} ` +
        `can be converted for ${task}. Choose a copy with ONNX weights, or run ` +
        `"optimum-cli export onnx --model ${name} --task ${task} --library-name transformers FOLDER" and give that folder.`,
    );
  });
  // A large graph keeps its weights in files beside it.
  const digest = await checkpoint.digest(
    onnx.filter((other) => paths.some((path) => other.startsWith(path))),
  );
  return { files: await checkpoint.fetch(paths), digest };
}
