import type { Config } from './checkpoint.js';

export interface T5Config {
  d_model: number;
  d_kv: number;
  num_heads: number;
  num_layers: number;
  num_decoder_layers: number;
  feed_forward_proj: string;
  layer_norm_epsilon: number;
  relative_attention_num_buckets: number;
  relative_attention_max_distance: number;
  tie_word_embeddings?: boolean;
  scale_decoder_outputs: boolean;
  decoder_start_token_id: number;
  eos_token_id: number;
}

/** Fills in what older files leave to transformers' defaults. */
export function t5ConfigOf(config: Config): T5Config {
  const given = config as Partial<T5Config>;
  return {
    num_decoder_layers: given.num_layers,
    feed_forward_proj: 'relu',
    layer_norm_epsilon: 1e-6,
    relative_attention_num_buckets: 32,
    relative_attention_max_distance: 128,
    scale_decoder_outputs: given.tie_word_embeddings ?? true,
    decoder_start_token_id: 0,
    eos_token_id: 1,
    ...given,
  } as T5Config;
}
