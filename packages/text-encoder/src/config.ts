import { InputError } from '@kbqa/kb-index';
import { CONFIG_FILE, readJson, type CheckpointFiles } from './files.js';

/** A checkpoint's config.json. Whatever else it holds is saved again unchanged. */
export interface BertConfig {
  model_type: string;
  vocab_size: number;
  hidden_size: number;
  intermediate_size: number;
  num_hidden_layers: number;
  num_attention_heads: number;
  max_position_embeddings: number;
  layer_norm_eps: number;
  hidden_dropout_prob: number;
  attention_probs_dropout_prob: number;
  [setting: string]: unknown;
}

/** Those of transformers. */
export const DEFAULT_CONFIG: BertConfig = {
  model_type: 'bert',
  vocab_size: 30522,
  hidden_size: 768,
  intermediate_size: 3072,
  num_hidden_layers: 12,
  num_attention_heads: 12,
  max_position_embeddings: 512,
  layer_norm_eps: 1e-12,
  hidden_dropout_prob: 0.1,
  attention_probs_dropout_prob: 0.1,
};

const SUPPORTED = {
  model_type: ['bert', 'tapas'],
  hidden_act: ['gelu'],
  position_embedding_type: ['absolute'],
  is_decoder: [false],
};

export function readConfig(files: CheckpointFiles): BertConfig {
  const config = { ...DEFAULT_CONFIG, ...readJson<object>(files, CONFIG_FILE) };
  for (const [setting, values] of Object.entries<unknown[]>(SUPPORTED)) {
    if (!values.includes(config[setting] ?? values[0])) {
      throw new InputError(
        `The checkpoint's ${setting} is ${JSON.stringify(config[setting])}, but the encoder runs only ` +
          `${values.join(' or ')}. Give a BERT, such as sentence-transformers/all-MiniLM-L6-v2.`,
      );
    }
  }
  return config;
}
