import type { BertLayout } from './bert.js';

export interface DistilBertConfig {
  n_layers: number;
  n_heads: number;
  activation?: string;
}

export const distilBertLayout = (config: DistilBertConfig): BertLayout => ({
  layers: config.n_layers,
  heads: config.n_heads,
  activation: config.activation ?? 'gelu',
  epsilon: 1e-12,
  layer: 'transformer.layer',
  attention: ['attention.q_lin', 'attention.k_lin', 'attention.v_lin', 'attention.out_lin', 'sa_layer_norm'],
  feedForward: ['ffn.lin1', 'ffn.lin2', 'output_layer_norm'],
  pooler: (graph, state) => graph.apply('Relu', [graph.linear('pre_classifier', state, 'none')]),
});
