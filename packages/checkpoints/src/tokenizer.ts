import type { PreTrainedTokenizer } from '@huggingface/transformers';
import type { Checkpoint } from './checkpoint.js';
import type { Peer } from './peer.js';
import { tokenizerFilesOf, type TokenizerFile } from './tokenizer-files.js';

/** A run of text that is tokenised by itself, and so tells where its tokens lie. */
export interface Word {
  start: number;
  end: number;
  ids: readonly number[];
}

/** Tokens with the model's special ones around them. */
export interface Sequence {
  ids: number[];
  /** Where the last text starts. In a pair, the tokens from there on are of the second type. */
  offset: number;
  isPair: boolean;
}

const PUNCTUATION = String.raw`\p{P}!-/:-@\[-\x60\{-~`;
const IDEOGRAPHS = String.raw`\u3400-\u4DBF\u4E00-\u9FFF\uF900-\uFAFF\u{20000}-\u{2A6DF}\u{2A700}-\u{2CEAF}\u{2F800}-\u{2FA1F}`;
const BYTE_LEVEL_WORDS = /'(?:[stmd]|re|ve|ll)| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+/gu;
const SPACED_WORDS = /[ \t\n\r]?[^ \t\n\r]+/g;

const USUAL_MAX_TOKENS = 512;
const MOST_REMEMBERED = 100_000;
const LONGEST_REMEMBERED = 40;

/** Splits where the tokenizer itself always does, so that the words' tokens are those of the whole text. */
function wordPatternOf({ normalizer, pre_tokenizer: splitter }: TokenizerFile): RegExp {
  if (splitter?.type === 'ByteLevel' && !splitter.add_prefix_space) return BYTE_LEVEL_WORDS;
  if (splitter?.type !== 'BertPreTokenizer') return SPACED_WORDS;
  const alone = PUNCTUATION + (normalizer?.handle_chinese_chars ? IDEOGRAPHS : '');
  return new RegExp(String.raw`[${alone}]|[^${alone}\p{Z}\t\n\r]+`, 'gu');
}

/** The checkpoint's tokenizer, applied a word at a time. That gives offsets, and each word is worked out once. */
export class Tokenizer {
  /** The most that the model takes, special tokens included. */
  readonly maxTokens: number;
  private readonly inner: PreTrainedTokenizer;
  private readonly pattern: RegExp;
  private readonly remembered = new Map<string, readonly number[]>();
  /** The special tokens before, between and after the texts. */
  private readonly aroundOne: number[][];
  private readonly aroundTwo: number[][];

  constructor(peer: Peer, checkpoint: Checkpoint) {
    const { file, config } = tokenizerFilesOf(checkpoint);
    this.inner = new peer.PreTrainedTokenizer(file, config);
    this.pattern = wordPatternOf(file);
    this.maxTokens = Math.min(
      config.model_max_length ?? Infinity,
      checkpoint.config.max_position_embeddings ?? USUAL_MAX_TOKENS,
    );
    const around = (ids: number[]): number[][] =>
      ` ${ids.join('  ')} `
        .split(` ${this.idsOf('a').join('  ')} `)
        .map((part) => part.match(/\d+/g)?.map(Number) ?? []);
    this.aroundOne = around(this.inner.encode('a'));
    this.aroundTwo = around(this.inner.encode('a', { text_pair: 'a' }));
  }

  /** How many tokens of text fit in a sequence of one text, or of two. */
  room(texts: 1 | 2, maxTokens = Infinity): number {
    return (
      Math.min(maxTokens, this.maxTokens) - (texts === 1 ? this.aroundOne : this.aroundTwo).flat().length
    );
  }

  /** The text's first tokens, without special ones. */
  encode(text: string, limit = Infinity): number[] {
    const ids: number[] = [];
    for (const [word] of text.matchAll(this.pattern))
      for (const id of this.idsOf(word)) {
        if (ids.length >= limit) return ids;
        ids.push(id);
      }
    return ids;
  }

  words(text: string): Word[] {
    return Array.from(text.matchAll(this.pattern), ({ 0: word, index }) => {
      const end = index + word.length;
      return { start: end - word.trimStart().length, end, ids: this.idsOf(word) };
    });
  }

  single(ids: readonly number[]): Sequence {
    const [before, after] = this.aroundOne;
    return { ids: [...before, ...ids, ...after], offset: before.length, isPair: false };
  }

  pair(first: readonly number[], second: readonly number[]): Sequence {
    const [before, between, after] = this.aroundTwo;
    const lead = [...before, ...first, ...between];
    return { ids: [...lead, ...second, ...after], offset: lead.length, isPair: true };
  }

  decode(ids: number[]): string {
    if (ids.length === 0) return '';
    return this.inner.decode(ids, { skip_special_tokens: true, clean_up_tokenization_spaces: false }).trim();
  }

  private idsOf(word: string): readonly number[] {
    let ids = this.remembered.get(word);
    if (ids) return ids;
    ids = this.inner.encode(word, { add_special_tokens: false });
    if (this.remembered.size >= MOST_REMEMBERED) this.remembered.clear();
    if (word.length <= LONGEST_REMEMBERED) this.remembered.set(word, ids);
    return ids;
  }
}
