import { dropout, layerNorm } from './blocks.js';
import type { BertConfig } from './config.js';
import { addRow, countTokens } from './rows.js';
import { chain, type Stage } from './stage.js';
import type { EncoderInput } from './tokenizer.js';
import { WORDS, type Norm, type Weight, type WeightStore } from './weight-store.js';

export interface Embeddings {
  words: Weight;
  positions: Weight;
  /** Every other table named `embeddings.NAME.weight`, by that name. */
  types: Map<string, Weight>;
  norm: Norm;
}

const TYPE_TABLE = /^embeddings\.(?!(?:word_embeddings|position_embeddings|LayerNorm)\.)(\w+)\.weight$/;

export function embeddingsOf(weights: WeightStore, config: BertConfig): Embeddings {
  const { hidden_size: hidden } = config;
  const types = new Map<string, Weight>();
  for (const name of weights.names.sort()) {
    const table = TYPE_TABLE.exec(name)?.[1];
    if (table) types.set(table, weights.get(name, [weights.shapeOf(name)?.[0] ?? 0, hidden]));
  }
  return {
    words: weights.get(WORDS, [config.vocab_size, hidden]),
    positions: weights.get('embeddings.position_embeddings.weight', [config.max_position_embeddings, hidden]),
    types,
    norm: weights.norm('embeddings.LayerNorm', hidden),
  };
}

/** Sums each token's rows of all the tables. The stage takes no input. */
export function embeddingStage(
  embeddings: Embeddings,
  config: BertConfig,
  inputs: readonly EncoderInput[],
): Stage {
  const { hidden_size: width } = config;
  const lookUps = lookUpsOf(embeddings, inputs);
  const sum: Stage = (_, setting) => {
    const sums = new Float32Array(countTokens(inputs) * width);
    for (const [{ values }, rows] of lookUps) {
      rows.forEach((row, token) => addRow(sums, token, values, row, width));
    }
    return {
      output: setting.memory.inside(sums),
      backward(above) {
        for (const [table, rows] of lookUps) {
          const gradient = setting.gradientOf(table);
          if (!gradient) continue;
          rows.forEach((row, token) => {
            addRow(gradient, row, above, token, width);
            table.touchedRows?.add(row);
          });
        }
        return new Float32Array();
      },
    };
  };
  return chain(sum, layerNorm(embeddings.norm, config.layer_norm_eps), dropout(config.hidden_dropout_prob));
}

function lookUpsOf({ words, positions, types }: Embeddings, inputs: readonly EncoderInput[]) {
  const unknown = inputs.flatMap((input) => Object.keys(input.types ?? {})).find((name) => !types.has(name));
  if (unknown) {
    throw new RangeError(`The encoder has no table "${unknown}". It has ${[...types.keys()].join(', ')}.`);
  }
  const lookUp = (table: Weight, rowsOf: (input: EncoderInput) => ArrayLike<number>): [Weight, number[]] => {
    const rows = inputs.flatMap((input) => {
      const own = Array.from(rowsOf(input));
      if (own.length === input.ids.length) return own;
      throw new RangeError(
        `An input has ${input.ids.length} tokens, but ${own.length} rows of ${table.name}.`,
      );
    });
    const outside = rows.findIndex((row) => row >>> 0 !== row || row >= table.rows);
    if (outside < 0) return [table, rows];
    throw new RangeError(`${table.name} has ${table.rows} rows, so it has no row ${rows[outside]}.`);
  };
  return [
    lookUp(words, ({ ids }) => ids),
    lookUp(positions, (input) => input.positions ?? Array.from(input.ids, (_, place) => place)),
    ...[...types].map(([name, table]) =>
      lookUp(table, (input) => input.types?.[name] ?? new Uint8Array(input.ids.length)),
    ),
  ];
}
