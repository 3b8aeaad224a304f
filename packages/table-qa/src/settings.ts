import { InputError } from '@kbqa/kb-index';
import type { BertConfig } from '@kbqa/text-encoder';
import { TYPE_SIZES } from './flatten.js';

/** The entries of config.json that are read here, at transformers' defaults. The last three are this package's own. */
const DEFAULTS = {
  type_vocab_sizes: TYPE_SIZES,
  max_num_rows: 64,
  reset_position_index_per_cell: true,
  select_one_column: true,
  allow_empty_column_selection: false,
  num_aggregation_labels: 0,
  temperature: 1,
  aggregation_temperature: 1,
  aggregation_loss_weight: 1,
  answer_loss_importance: 1,
  use_normalized_answer_loss: false,
  huber_loss_delta: 1,
  answer_loss_cutoff: Infinity,
  cell_selection_preference: 0.5,
  answer_loss_per_operator: false,
  hints_version: 0,
  cell_tokens: Infinity,
};

export type TapasSettings = typeof DEFAULTS;

/** Raise it when a hint's meaning changes, since a trained model knows only the old one. */
export const HINTS_VERSION = 1;

export function readSettings(config: BertConfig): TapasSettings {
  const entries = Object.entries(DEFAULTS).map(([name, value]) => [name, config[name] ?? value]);
  const settings = Object.fromEntries(entries) as TapasSettings;
  if (!settings.select_one_column || ![0, 4].includes(settings.num_aggregation_labels)) {
    throw new InputError(
      'The checkpoint must have select_one_column, and 0 or 4 aggregation labels, as those for SQA and WTQ do.',
    );
  }
  if (settings.hints_version > HINTS_VERSION) {
    throw new InputError(
      'The checkpoint was saved by a later version of @kbqa/table-qa. Update the package.',
    );
  }
  return settings;
}

const WHOLE_FLOAT = /("\w*(?:weight|importance|delta|temperature|preference|range)": \d+)(?=,?\n)/g;

/** JSON from JavaScript spells 1.0 as 1, which transformers refuses where it wants a float. */
export const withFloats = (config: Uint8Array): Uint8Array =>
  new TextEncoder().encode(new TextDecoder().decode(config).replace(WHOLE_FLOAT, '$1.0'));

/** Each option that is given must be a whole number of at least 1, or Infinity. */
export function checkCounts(options: Record<string, number | undefined>): void {
  for (const [name, value = 1] of Object.entries(options)) {
    if (!(value >= 1 && Math.floor(value) === value)) {
      throw new RangeError(`${name} must be a whole number of at least 1, but it is ${value}.`);
    }
  }
}
