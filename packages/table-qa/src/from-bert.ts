import type { CheckpointFiles, Encoder } from '@kbqa/text-encoder';
import { createRandom } from '@kbqa/training';
import { TYPE_SIZES } from './flatten.js';
import { HINT_SIZES } from './hints.js';
import { HINTS_VERSION } from './settings.js';

/** Stands for a cell that holds no word. */
const EMPTY = '[EMPTY]';

export const typeTable = (type: number): string => `token_type_embeddings_${type}`;

const SEGMENTS = 'embeddings.token_type_embeddings.weight';

/** New embeddings start well below a word's size, so that the encoder still reads the words. */
const START_BOUND = 0.01;
/** A hint that starts larger is put to use sooner, and most tokens have few. */
const HINT_BOUND = 0.04;

/** Gives the first spare word piece to [EMPTY], as TAPAS does, and names the tokenizer that Python should use. */
export function withTapasVocabulary(files: CheckpointFiles): CheckpointFiles {
  const edited = Object.entries(files).map(([path, bytes]): [string, Uint8Array] => {
    if (!/^(vocab\.txt|tokenizer(_config)?\.json)$/.test(path)) return [path, bytes];
    const text = new TextDecoder().decode(bytes).replace(/"BertTokenizer(Fast)?"/, '"TapasTokenizer"');
    return [
      path,
      new TextEncoder().encode(text.includes(EMPTY) ? text : text.replace(/\[unused\d+\]/, EMPTY)),
    ];
  });
  return Object.fromEntries(edited);
}

/** A vocabulary that had no piece to spare reads an empty cell as unknown. */
export function emptyIdOf({ tokenizer, config }: Encoder): number {
  for (let id = 0; id < config.vocab_size; id++) if (tokenizer.tokenOf(id) === EMPTY) return id;
  return tokenizer.idOf('[UNK]');
}

/** Adds the table's embeddings to a plain BERT. The question's tokens are embedded just as before. */
export function addTableEmbeddings(encoder: Encoder, hints: boolean): void {
  const { weights, config } = encoder;
  const width = config.hidden_size;
  // A spare piece was never trained, so [EMPTY] starts as [UNK].
  const unknown = encoder.tokenizer.idOf('[UNK]') * width;
  encoder.embeddings.words.values.copyWithin(emptyIdOf(encoder) * width, unknown, unknown + width);

  const sizes = [...TYPE_SIZES, ...(hints ? HINT_SIZES : [])];
  const random = createRandom(0);
  sizes.forEach((size, type) => {
    const start = new Float32Array(size * width);
    const bound = type < TYPE_SIZES.length ? START_BOUND : HINT_BOUND;
    if (type === 0)
      start.set(weights.get(SEGMENTS, weights.shapeOf(SEGMENTS) ?? []).values.subarray(0, 2 * width));
    else for (let at = width; at < start.length; at++) start[at] = bound * (2 * random.next() - 1);
    weights.get(`embeddings.${typeTable(type)}.weight`, [size, width], start);
  });
  weights.remove(SEGMENTS);
  delete config.type_vocab_size;
  Object.assign(config, {
    model_type: 'tapas',
    architectures: ['TapasForQuestionAnswering'],
    type_vocab_sizes: sizes,
    hints_version: hints ? HINTS_VERSION : 0,
    cell_tokens: 16,
  });
}

export function keepLayers({ weights, config }: Encoder, layers: number): void {
  while (config.num_hidden_layers > layers) weights.remove(`encoder.layer.${--config.num_hidden_layers}.`);
}
