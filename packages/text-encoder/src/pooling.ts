import { InputError } from '@kbqa/kb-index';
import { jsonFile, readJson, type CheckpointFiles } from './files.js';

export type Pooling = 'mean' | 'max' | 'cls';

/** How a text becomes one vector, in the files of sentence-transformers. */
export interface SentenceSettings {
  pooling: Pooling;
  /** Longer texts are cut to this many tokens. */
  maxTokens: number;
}

interface Module {
  path: string;
  type: string;
}

const MODULES = 'modules.json';
const LENGTH = 'sentence_bert_config.json';
const POOLING = '1_Pooling/config.json';
const FLAGS = {
  mean: 'pooling_mode_mean_tokens',
  max: 'pooling_mode_max_tokens',
  cls: 'pooling_mode_cls_token',
} as const;

export const isSentenceFile = (path: string): boolean =>
  [MODULES, LENGTH, POOLING, 'config_sentence_transformers.json'].includes(path);

export function readSentenceSettings(files: CheckpointFiles, positions: number): SentenceSettings {
  const flags = readJson<Record<string, unknown>>(files, POOLING, { [FLAGS.mean]: true });
  const modes = Object.keys(flags).filter((flag) => flag.startsWith('pooling_mode_') && flags[flag]);
  const pooling = (Object.keys(FLAGS) as Pooling[]).find(
    (mode) => modes.join() === FLAGS[mode] || flags.pooling_mode === mode,
  );
  if (!pooling || readJson<Module[]>(files, MODULES, []).some(({ type }) => type.endsWith('.Dense'))) {
    throw new InputError(
      'The checkpoint makes its vectors in another way than mean, max or CLS pooling alone.',
    );
  }
  const length = readJson<{ max_seq_length?: number | null }>(files, LENGTH, {}).max_seq_length;
  return { pooling, maxTokens: Math.min(length ?? positions, positions) };
}

export function sentenceFiles({ pooling, maxTokens }: SentenceSettings, dimension: number): CheckpointFiles {
  const modules = ['Transformer', 'Pooling', 'Normalize'].map((kind, idx) => ({
    ...{ idx, name: String(idx), path: idx > 0 ? `${idx}_${kind}` : '' },
    type: `sentence_transformers.models.${kind}`,
  }));
  const flags = Object.entries(FLAGS).map(([mode, flag]): [string, boolean] => [flag, mode === pooling]);
  return {
    [MODULES]: jsonFile(modules),
    [LENGTH]: jsonFile({ max_seq_length: maxTokens, do_lower_case: false }),
    [POOLING]: jsonFile({ word_embedding_dimension: dimension, ...Object.fromEntries(flags) }),
  };
}
