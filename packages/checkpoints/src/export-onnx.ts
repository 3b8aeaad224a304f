import { InputError } from '@kbqa/kb-index';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { bertLayout, writeBert, type BertConfig } from './bert.js';
import type { Checkpoint } from './checkpoint.js';
import { distilBertLayout, type DistilBertConfig } from './distilbert.js';
import type { Precision, Task } from './load.js';
import type { Listeners } from './models.js';
import { Layers } from './onnx-layers.js';
import { Safetensors } from './safetensors.js';
import { t5ConfigOf } from './t5-config.js';
import { writeT5 } from './t5.js';

/** Writes a checkpoint's safetensors into a new folder as ONNX, a layer at a time. */
export async function exportOnnx(
  checkpoint: Checkpoint,
  task: Task,
  folder: string,
  { precision, onProgress, signal }: Listeners & { precision: Precision },
): Promise<void> {
  const { name, config } = checkpoint;
  const weights = new Safetensors(await checkpoint.fetch(checkpoint.safetensors));
  const graph = (file: string) => new Layers(join(folder, `${file}.onnx`), weights, precision);

  function write(): Generator<[done: number, total: number]> {
    if (config.model_type === 't5')
      return writeT5(graph('encoder_model'), graph('decoder_model'), t5ConfigOf(config));
    const isDistilled = config.model_type === 'distilbert';
    const layout = isDistilled
      ? distilBertLayout(config as DistilBertConfig)
      : bertLayout(config as BertConfig);
    return writeBert(graph('model'), layout, task);
  }

  await mkdir(folder);
  try {
    for (const [done, total] of write()) {
      onProgress?.({ stage: `Converting ${name}`, done, total });
      await setImmediate();
      signal?.throwIfAborted();
    }
  } catch (cause) {
    if (!(cause instanceof InputError)) throw cause;
    throw new InputError(
      `"${name}" cannot be used for ${task}. ${cause.message} Choose another checkpoint.`,
      { cause },
    );
  }
}
