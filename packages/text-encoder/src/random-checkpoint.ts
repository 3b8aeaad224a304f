import { createKernels } from '@kbqa/simd-kernels';
import { DEFAULT_CONFIG, type BertConfig } from './config.js';
import { CONFIG_FILE, jsonFile, WEIGHTS_FILE, type CheckpointFiles } from './files.js';
import { layerOf } from './layer.js';
import { SEGMENTS } from './tokenizer.js';
import { WeightStore, WORDS } from './weight-store.js';

const SMALL = { hidden_size: 32, intermediate_size: 64, num_hidden_layers: 2, num_attention_heads: 4 };
const SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]'];

/** The files of a small untrained BERT that knows the words of these texts, for trying things out and for tests. */
export async function randomCheckpoint(
  texts: readonly string[],
  settings: Partial<BertConfig> = {},
): Promise<CheckpointFiles> {
  const words = texts.flatMap((text) => text.toLowerCase().match(/[\p{L}\p{N}]+|\S/gu) ?? []);
  const vocabulary = [...new Set([...SPECIAL_TOKENS, ...words])];
  const config = {
    ...{ ...DEFAULT_CONFIG, ...SMALL, architectures: ['BertModel'] },
    ...{ ...settings, vocab_size: vocabulary.length },
  } as BertConfig;
  const { hidden_size: hidden } = config;

  const weights = new WeightStore(await createKernels(), new Map());
  weights.get(WORDS, [config.vocab_size, hidden], 'random');
  weights.get('embeddings.position_embeddings.weight', [config.max_position_embeddings, hidden], 'random');
  weights.get(`embeddings.${SEGMENTS}.weight`, [2, hidden], 'random');
  weights.norm('embeddings.LayerNorm', hidden, { create: true });
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    layerOf(weights, config, `encoder.layer.${layer}`, { create: true });
  }
  weights.dense('pooler.dense', hidden, hidden, 'random');
  return {
    [CONFIG_FILE]: jsonFile(config),
    [WEIGHTS_FILE]: weights.pack(config.model_type),
    'vocab.txt': new TextEncoder().encode(`${vocabulary.join('\n')}\n`),
  };
}
