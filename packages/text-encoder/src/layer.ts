import { attend } from '@kbqa/simd-kernels';
import { dense, dropout, gelu, layerNorm, pickRows, residual } from './blocks.js';
import type { BertConfig } from './config.js';
import { startsOf } from './rows.js';
import { chain, type Stage } from './stage.js';
import type { EncoderInput } from './tokenizer.js';
import type { Dense, Norm, WeightStore } from './weight-store.js';

/** The weights of one transformer layer. */
export type Layer = Record<'queryKeyValue' | 'attended' | 'widen' | 'narrow', Required<Dense>> &
  Record<'attendedNorm' | 'outputNorm', Norm>;

/** The layer whose weights' names start with `name`. With `create`, those that the checkpoint lacks are made. */
export function layerOf(
  weights: WeightStore,
  config: BertConfig,
  name: string,
  { create = false } = {},
): Layer {
  const { hidden_size: hidden, intermediate_size: wide } = config;
  const start = create ? 'random' : undefined;
  const projections = ['query', 'key', 'value'].map((part) => `${name}.attention.self.${part}`);
  return {
    queryKeyValue: weights.dense(projections, hidden, hidden, start),
    attended: weights.dense(`${name}.attention.output.dense`, hidden, hidden, start),
    attendedNorm: weights.norm(`${name}.attention.output.LayerNorm`, hidden, { create }),
    widen: weights.dense(`${name}.intermediate.dense`, wide, hidden, start),
    narrow: weights.dense(`${name}.output.dense`, hidden, wide, start),
    outputNorm: weights.norm(`${name}.output.LayerNorm`, hidden, { create }),
  };
}

export const weightsOf = (layer: Layer) => Object.values(layer).flatMap(({ weight, bias }) => [weight, bias]);

/** With `clsOnly`, every token but each input's first is dropped after attention, which saves most of the work. */
export function layerStage(
  layer: Layer,
  config: BertConfig,
  inputs: readonly EncoderInput[],
  clsOnly: boolean,
): Stage {
  const { hidden_size: hidden, num_attention_heads: heads, layer_norm_eps: epsilon } = config;
  const sequences = inputs.map(({ ids, visible }) => ({ length: ids.length, visible }));
  const attention: Stage = (input, setting) =>
    attend(
      setting.memory,
      input,
      { sequences, heads, headSize: hidden / heads },
      setting.dropout(config.attention_probs_dropout_prob),
    );
  const kept = clsOnly ? pickRows(startsOf(inputs), hidden) : chain();
  const drop = dropout(config.hidden_dropout_prob);
  return chain(
    residual(chain(dense(layer.queryKeyValue), attention, kept, dense(layer.attended), drop), kept),
    layerNorm(layer.attendedNorm, epsilon),
    residual(chain(dense(layer.widen), gelu, dense(layer.narrow), drop), chain()),
    layerNorm(layer.outputNorm, epsilon),
  );
}

/** Roughly what a layer holds between its forward and backward passes. */
export function activationBytes(config: BertConfig, inputs: readonly EncoderInput[]): number {
  const perToken = 10 * config.hidden_size + 2 * config.intermediate_size;
  return inputs.reduce(
    (bytes, { ids: { length } }) =>
      bytes + 4 * length * (perToken + config.num_attention_heads * (length + 8)),
    0,
  );
}
