import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import * as tf from '@tensorflow/tfjs-core';
import { isDescription, openEncoder, type Encoder, type EncoderOptions } from './encoder.js';
import { WEIGHTS_FILE, type CheckpointFiles } from './files.js';

export interface LoadOptions extends EncoderOptions {
  /** The default is the number of cores, up to 4. tfjs-node keeps the number that it first started with. */
  threads?: number;
}

const TFJS_NODE = '@tensorflow/tfjs-node';

/** Opens a checkpoint's folder or files, on tfjs-node where that is installed and on the SIMD kernels otherwise. */
export async function loadEncoder(
  source: string | CheckpointFiles,
  options: LoadOptions = {},
): Promise<Encoder> {
  const files = typeof source === 'string' ? await readCheckpoint(source) : source;
  const kernels = options.kernels ?? (await createKernels(options));
  if (options.backend !== 'simd') {
    await loadTfjsNode(kernels.threads).catch((cause: unknown) => {
      if (options.backend) throw new Error(`Install ${TFJS_NODE}, or use the "simd" backend.`, { cause });
    });
  }
  return openEncoder(files, { ...options, kernels });
}

async function loadTfjsNode(threads: number): Promise<void> {
  process.env.TF_NUM_INTRAOP_THREADS ??= String(threads);
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '2';
  const before = tf.getBackend();
  // A command that is installed globally finds the project's copy only from the working folder.
  await import(/* @vite-ignore */ /* webpackIgnore: true */ TFJS_NODE).catch((): unknown =>
    createRequire(resolve('index.js'))(TFJS_NODE),
  );
  // Loading it makes it the current backend.
  if (before) await tf.setBackend(before);
}

/** The weights and the files that describe them. */
export async function readCheckpoint(folder: string): Promise<CheckpointFiles> {
  const found = await readdir(folder, { recursive: true }).catch(() => {
    throw new InputError(`Cannot read the folder ${folder}. Give one that holds ${WEIGHTS_FILE}.`);
  });
  const paths = found.map((path) => path.replaceAll(sep, '/'));
  const files: CheckpointFiles = {};
  for (const path of paths.filter((path) => path === WEIGHTS_FILE || isDescription(path))) {
    files[path] = await readFile(join(folder, path));
  }
  return files;
}

/** Each file is written beside its place and then renamed, so a kill leaves none of them cut short. */
export async function writeCheckpoint(folder: string, files: CheckpointFiles): Promise<void> {
  for (const [path, bytes] of Object.entries(files)) {
    const file = join(folder, path);
    await mkdir(dirname(file), { recursive: true });
    await writeFile(`${file}.partial`, bytes);
    await rename(`${file}.partial`, file);
  }
}
