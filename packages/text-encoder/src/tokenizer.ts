import { Tokenizer as WordPieces } from '@huggingface/tokenizers';
import { InputError } from '@kbqa/kb-index';
import { readJson, readText, type CheckpointFiles } from './files.js';

/** One sequence for the encoder. Its arrays have an entry for each token. */
export interface EncoderInput {
  readonly ids: ArrayLike<number>;
  /** The default counts from 0. */
  readonly positions?: ArrayLike<number>;
  /** Rows of extra tables, by name, such as `token_type_embeddings`. A table that is left out gives its row 0. */
  readonly types?: Readonly<Record<string, ArrayLike<number>>>;
  /** As [tokens, tokens]: 0 where the row's token cannot see the column's. By default each sees all. */
  readonly visible?: ArrayLike<number>;
}

export const SEGMENTS = 'token_type_embeddings';
const SPECIAL_TOKENS = ['[PAD]', '[UNK]', '[CLS]', '[SEP]', '[MASK]', '[EMPTY]'];

/** BERT's word pieces. */
export class Tokenizer {
  readonly cls: number;
  readonly sep: number;
  private readonly pieces: WordPieces;

  constructor(files: CheckpointFiles) {
    const settings = readJson<{ do_lower_case?: boolean }>(files, 'tokenizer_config.json', {});
    const description =
      'vocab.txt' in files && !('tokenizer.json' in files)
        ? describe(readText(files, 'vocab.txt'), settings.do_lower_case ?? true)
        : readJson<object>(files, 'tokenizer.json');
    this.pieces = new WordPieces(description, settings);
    [this.cls, this.sep] = [this.idOf('[CLS]'), this.idOf('[SEP]')];
  }

  idOf(token: string): number {
    const id = this.pieces.token_to_id(token);
    if (id === undefined) throw new InputError(`The checkpoint's vocabulary has no ${token}.`);
    return id;
  }

  tokenOf(id: number): string | undefined {
    return this.pieces.id_to_token(id);
  }

  /** The text's pieces, with no special token added. */
  ids(text: string): number[] {
    return this.pieces.encode(text, { add_special_tokens: false }).ids;
  }

  /** [CLS] text [SEP], cut to `maxTokens`. */
  single(text: string, maxTokens: number): EncoderInput {
    return { ids: [this.cls, ...this.ids(text).slice(0, maxTokens - 2), this.sep] };
  }

  /** [CLS] first [SEP] second [SEP]. To fit `maxTokens`, the longer text is cut first. */
  pair(first: string, second: string, maxTokens: number): EncoderInput {
    const [left, right] = cutPair(this.ids(first), this.ids(second), maxTokens - 3);
    const ids = [this.cls, ...left, this.sep, ...right, this.sep];
    return { ids, types: { [SEGMENTS]: ids.map((_, place) => Number(place > left.length + 1)) } };
  }
}

/** The `longest_first` rule of Hugging Face's tokenizers. */
function cutPair(first: number[], second: number[], room: number): [number[], number[]] {
  const shorter = Math.min(first.length, second.length, Math.floor(room / 2));
  const kept = first.length > second.length ? [room - shorter, shorter] : [shorter, room - shorter];
  return [first.slice(0, kept[0]), second.slice(0, kept[1])];
}

/** What tokenizer.json would hold, for a checkpoint that has only vocab.txt. */
function describe(vocabulary: string, lowercase: boolean): object {
  const tokens = vocabulary.replace(/\r?\n$/, '').split(/\r?\n/);
  return {
    added_tokens: SPECIAL_TOKENS.map((content) => ({
      id: tokens.indexOf(content),
      content,
      special: true,
    })).filter(({ id }) => id >= 0),
    normalizer: { type: 'BertNormalizer', clean_text: true, handle_chinese_chars: true, lowercase },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    post_processor: null,
    decoder: null,
    model: {
      type: 'WordPiece',
      unk_token: '[UNK]',
      continuing_subword_prefix: '##',
      vocab: Object.fromEntries(tokens.map((token, id) => [token, id])),
    },
  };
}
