import { checkWritable, writeFolder } from '@kbqa/answerer/node';
import { InputError, type KbIndex } from '@kbqa/kb-index';
import { kindIn } from './folder-kind.js';
import { INDEX_FILE, loadSources, type SourceOptions, type Sources } from './sources.js';

export interface IndexOptions extends SourceOptions {
  /** A folder to save the index in, which `train` then takes as its source. */
  out?: string;
}

export async function index(sources: Sources, { out, ...options }: IndexOptions = {}): Promise<KbIndex> {
  if (out !== undefined) await checkHoldsNoModel(out);
  const kb = await loadSources(sources, options);
  if (out !== undefined) await writeFolder(out, { kind: 'index', files: { [INDEX_FILE]: kb.toBytes() } });
  return kb;
}

/** An index in a model's place would lose the model, and the corrections that only it holds. */
async function checkHoldsNoModel(folder: string): Promise<void> {
  await checkWritable(folder);
  const kind = await kindIn(folder);
  if (kind !== undefined && kind !== 'index') {
    throw new InputError('This folder holds a model. Put the index in another.', { file: folder });
  }
}
