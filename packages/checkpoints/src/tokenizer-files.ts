import type { Checkpoint } from './checkpoint.js';

/** The parts of tokenizer.json that tell where words end. */
export interface TokenizerFile {
  normalizer?: { handle_chinese_chars?: boolean } | null;
  pre_tokenizer?: { type: string; add_prefix_space?: boolean } | null;
}

interface TokenizerConfig {
  model_max_length?: number;
  do_lower_case?: boolean;
  strip_accents?: boolean | null;
}

export const vocabularyFileOf = ({ settings }: Checkpoint): string =>
  settings.includes('tokenizer.json') ? 'tokenizer.json' : 'vocab.txt';

export function tokenizerFilesOf(checkpoint: Checkpoint): { file: TokenizerFile; config: TokenizerConfig } {
  const config = checkpoint.json<TokenizerConfig>('tokenizer_config.json') ?? {};
  return {
    config,
    file: checkpoint.json<TokenizerFile>('tokenizer.json') ?? fromVocabulary(checkpoint, config),
  };
}

/** Older BERT checkpoints have only a list of word pieces. */
function fromVocabulary(checkpoint: Checkpoint, config: TokenizerConfig) {
  const pieces = checkpoint.text('vocab.txt')?.split(/\r?\n/);
  if (!pieces?.includes('[CLS]')) throw checkpoint.lacks('tokenizer.json');
  const vocab = Object.fromEntries(pieces.map((piece, id) => [piece, id]));
  const { do_lower_case: lowercase = true, strip_accents } = config;
  return {
    added_tokens: [],
    normalizer: {
      type: 'BertNormalizer',
      clean_text: true,
      handle_chinese_chars: true,
      lowercase,
      strip_accents,
    },
    pre_tokenizer: { type: 'BertPreTokenizer' },
    model: { type: 'WordPiece', vocab, unk_token: '[UNK]', continuing_subword_prefix: '##' },
    post_processor: {
      type: 'BertProcessing',
      cls: ['[CLS]', vocab['[CLS]']],
      sep: ['[SEP]', vocab['[SEP]']],
    },
    decoder: null,
  };
}
