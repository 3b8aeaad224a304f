import { InputError } from '@kbqa/kb-index';
import { basename } from 'node:path';
import type { Checkpoint } from './checkpoint.js';
import { POOLINGS, type Pooling } from './pooling.js';

/** How a checkpoint's states become one vector, as sentence-transformers' files set it out. */
export interface SentenceSettings {
  pooling: Pooling;
  poolsPrompt: boolean;
  prompts: { question: string; passage: string };
  lowerCase: boolean;
  maxTokens: number;
}

interface PromptSettings {
  prompts?: Partial<Record<string, string>>;
  default_prompt_name?: string | null;
}

interface PoolingConfig extends Record<string, unknown> {
  pooling_mode?: string | string[];
  include_prompt?: boolean;
}

export const PROMPTS_FILE = 'config_sentence_transformers.json';

/** These were trained with prefixes, which only their model cards mention. */
const E5 = /(^|[-_])e5-(small|base|large)(?!.*instruct)/i;

export function promptSettingsOf(checkpoint: Checkpoint): PromptSettings {
  const settings = checkpoint.json<PromptSettings>(PROMPTS_FILE) ?? {};
  if (Object.values(settings.prompts ?? {}).some(Boolean) || !E5.test(basename(checkpoint.folder)))
    return settings;
  return { ...settings, prompts: { query: 'query: ', document: 'passage: ', passage: 'passage: ' } };
}

export function sentenceSettingsOf(checkpoint: Checkpoint): SentenceSettings {
  const modules = checkpoint.json<{ type: string; path: string }[]>('modules.json') ?? [];
  const other = modules.find(({ type }) => !/\.(Transformer|Pooling|Normalize)$/.test(type));
  if (other)
    throw new InputError(
      `"${checkpoint.name}" has a ${other.type} module, which cannot be run. Choose a checkpoint that only pools.`,
    );
  const poolingFolder = modules.find(({ type }) => type.endsWith('.Pooling'))?.path ?? '1_Pooling';
  const pooling = checkpoint.json<PoolingConfig>(`${poolingFolder}/config.json`) ?? {};
  const { prompts = {}, default_prompt_name: defaultName } = promptSettingsOf(checkpoint);
  const usual = prompts[defaultName ?? ''] ?? '';
  const input = checkpoint.json<{ max_seq_length?: number; do_lower_case?: boolean }>(
    'sentence_bert_config.json',
  );
  return {
    pooling: poolingOf(pooling, checkpoint),
    poolsPrompt: pooling.include_prompt ?? true,
    prompts: {
      question: prompts.query || usual,
      passage: prompts.document || prompts.passage || prompts.corpus || usual,
    },
    lowerCase: input?.do_lower_case ?? false,
    maxTokens: input?.max_seq_length ?? Infinity,
  };
}

function poolingOf(config: PoolingConfig, checkpoint: Checkpoint): Pooling {
  // Older files have a flag for each mode, such as "pooling_mode_cls_token".
  const flagged = Object.keys(config)
    .filter((key) => key.startsWith('pooling_mode_') && config[key])
    .map((key) => key.replace(/^pooling_mode_|_tokens?$/g, ''));
  const mode =
    String(config.pooling_mode ?? flagged) || (checkpoint.config.model_type === 'dpr' ? 'cls' : 'mean');
  if (Object.hasOwn(POOLINGS, mode)) return mode as Pooling;
  throw new InputError(
    `"${checkpoint.name}" pools by "${mode}". Choose a checkpoint that pools by mean, max or CLS.`,
  );
}
