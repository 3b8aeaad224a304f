import { InputError } from '@kbqa/kb-index';
import type { Task } from './load.js';
import type { Value } from './onnx-graph.js';
import type { Layers } from './onnx-layers.js';

/** What sets the models of BERT's shape apart: their sizes, and the names of their modules. */
export interface BertLayout {
  layers: number;
  heads: number;
  activation: string;
  epsilon: number;
  layer: string;
  attention: [query: string, key: string, value: string, output: string, norm: string];
  feedForward: [input: string, output: string, norm: string];
  /** The layer between the first token's state and the classifier. */
  pooler(graph: Layers, state: Value, prefix: string): Value;
}

export interface BertConfig {
  num_hidden_layers: number;
  num_attention_heads: number;
  hidden_act?: string;
  layer_norm_eps?: number;
  position_embedding_type?: string;
  projection_dim?: number;
}

export function bertLayout(config: BertConfig): BertLayout {
  if ((config.position_embedding_type ?? 'absolute') !== 'absolute' || config.projection_dim)
    throw new InputError('It has relative positions or a projection, which plain BERT has not.');
  return {
    layers: config.num_hidden_layers,
    heads: config.num_attention_heads,
    activation: config.hidden_act ?? 'gelu',
    epsilon: config.layer_norm_eps ?? 1e-12,
    layer: 'encoder.layer',
    attention: [
      'attention.self.query',
      'attention.self.key',
      'attention.self.value',
      'attention.output.dense',
      'attention.output.LayerNorm',
    ],
    feedForward: ['intermediate.dense', 'output.dense', 'output.LayerNorm'],
    pooler: (graph, state, prefix) =>
      graph.apply('Tanh', [graph.linear(`${prefix}pooler.dense`, state, 'none')]),
  };
}

const WORDS = 'embeddings.word_embeddings';

/** Writes the encoder and the task's head, for one text with no padding. It yields how far it has come. */
export function* writeBert(graph: Layers, layout: BertLayout, task: Task): Generator<[number, number]> {
  // A model with a head keeps its encoder under a prefix, such as "bert.".
  const prefix = graph.weights.names.find((name) => name.includes(WORDS))?.split(WORDS)[0] ?? '';

  function normalise(name: string, input: Value, skipped: Value): Value {
    const kinds = graph.weights.has(`${name}.gamma`) ? ['gamma', 'beta'] : ['weight', 'bias'];
    const parameters = kinds.map((kind) => graph.parameter(`${name}.${kind}`));
    const sum = graph.apply('Add', [input, skipped]);
    return graph.apply('LayerNormalization', [sum, ...parameters], { epsilon: layout.epsilon });
  }

  let states = normalise(`${prefix}embeddings.LayerNorm`, ...embed(graph, prefix));
  for (let layer = 0; layer < layout.layers; layer++) {
    const inLayer = (name: string): string => `${prefix}${layout.layer}.${layer}.${name}`;
    const [query, key, value, output, attentionNorm] = layout.attention.map(inLayer);
    const [widen, narrow, outputNorm] = layout.feedForward.map(inLayer);
    // A classifier reads the first token alone, so the last layer computes no other.
    const onlyFirst = task === 'text-classification' && layer === layout.layers - 1;
    const asking = onlyFirst ? graph.apply('Gather', [states, graph.integers(0)], { axis: 1 }) : states;
    const attended = graph.fused(
      'MultiHeadAttention',
      [graph.linear(query, asking), graph.linear(key, states), graph.linear(value, states)],
      { num_heads: layout.heads },
    );
    states = normalise(attentionNorm, graph.linear(output, attended), asking);
    const wide = graph.activation(layout.activation, graph.linear(widen, states));
    // BERT has a few huge activations here, on tokens such as [SEP].
    states = normalise(outputNorm, graph.linear(narrow, wide, 'by-token'), states);
    yield [layer + 1, layout.layers];
  }

  if (task === 'text-classification') {
    graph.output('logits', graph.linear('classifier', layout.pooler(graph, states, prefix), 'none'));
  } else if (task === 'question-answering') {
    const [starts, ends] = graph.split(graph.linear('qa_outputs', states, 'none'), 2);
    graph.output('start_logits', starts);
    graph.output('end_logits', ends);
  } else graph.output('last_hidden_state', states);
  graph.save();
}

/** The words' embeddings, and what is added to them. */
function embed(graph: Layers, prefix: string): [Value, Value] {
  const ids = graph.input('input_ids', 'BigInt64Array', [1, 'tokens']);
  const words = graph.embedding(prefix + WORDS, ids);
  const table = graph.parameter(`${prefix}embeddings.position_embeddings.weight`);
  const first = graph.apply('Slice', [table, graph.integers(0), graph.apply('Shape', [ids], { start: 1 })]);
  const positions = graph.apply('Unsqueeze', [first, graph.integers(0)]);
  const typeTable = `${prefix}embeddings.token_type_embeddings.weight`;
  if (!graph.weights.has(typeTable)) return [words, positions];
  const types = graph.input('token_type_ids', 'BigInt64Array', [1, 'tokens']);
  return [graph.apply('Add', [words, graph.apply('Gather', [graph.parameter(typeTable), types])]), positions];
}
