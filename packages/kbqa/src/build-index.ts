import { checkWritable, writeFolder } from '@kbqa/answerer/node';
import type { KbIndex } from '@kbqa/kb-index';
import { INDEX_FILE, loadSources, type SourceOptions, type Sources } from './sources.js';

export interface IndexOptions extends SourceOptions {
  /** A folder to save the index in, which `train` then takes as its source. */
  out?: string;
}

export async function index(sources: Sources, { out, ...options }: IndexOptions = {}): Promise<KbIndex> {
  if (out !== undefined) await checkWritable(out);
  const kb = await loadSources(sources, options);
  if (out !== undefined) await writeFolder(out, { kind: 'index', files: { [INDEX_FILE]: kb.toBytes() } });
  return kb;
}
