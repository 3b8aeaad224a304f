import type { CheckpointFiles } from '@kbqa/text-encoder';
import { loadEncoder, readCheckpoint, type LoadOptions } from '@kbqa/text-encoder/node';
import { withTapasVocabulary } from './from-bert.js';
import { TableModel, type TableModelOptions } from './table-model.js';

/** Opens a checkpoint's folder or files, with threads, and on tfjs-node where that is installed. */
export async function loadTableModel(
  source: string | CheckpointFiles,
  options: TableModelOptions & LoadOptions = {},
): Promise<TableModel> {
  const files = typeof source === 'string' ? await readCheckpoint(source) : source;
  return new TableModel(await loadEncoder(withTapasVocabulary(files), options), options);
}
