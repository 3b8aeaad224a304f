import type { Value } from './onnx-graph.js';
import type { Layers } from './onnx-layers.js';
import type { T5Config } from './t5-config.js';

/** Added to the attention of a token for one that it must not see. */
const HIDDEN = -1e9;

/**
 * Writes the encoder, which gives each decoder layer's cross-attention keys and values, and the decoder, which
 * takes those with its own past ones. It yields how far it has come.
 */
export function* writeT5(encoder: Layers, decoder: Layers, config: T5Config): Generator<[number, number]> {
  const { num_heads: heads, d_kv: headWidth, num_layers: layers, num_decoder_layers: decoderLayers } = config;
  const total = layers + decoderLayers;

  const encoding = new Stack(encoder, 'encoder', config);
  for (let layer = 0; layer < layers; layer++) {
    encoding.attendToSelf(layer, (_, present) => present);
    encoding.feedForward(`${layer}.layer.1`);
    yield [layer + 1, total];
  }
  const encoded = encoding.finish();

  const decoding = new Stack(decoder, 'decoder', config);
  for (let layer = 0; layer < decoderLayers; layer++) {
    decoding.attendToSelf(layer, (kind, present) => {
      const past = decoder.input(`past.${layer}.${kind}`, 'Float32Array', [1, 'past', heads * headWidth]);
      const all = decoder.apply('Concat', [past, present], { axis: 1 });
      decoder.output(`present.${layer}.${kind}`, all);
      return all;
    });
    decoding.attend(`${layer}.layer.1`, 'EncDecAttention', '', (kind, module) => {
      const flat = encoder.linear(module, encoded);
      const byHead = encoder.apply('Reshape', [flat, encoder.integers(1, -1, heads, headWidth)]);
      encoder.output(`cross.${layer}.${kind}`, encoder.apply('Transpose', [byHead], { perm: [0, 2, 1, 3] }));
      return decoder.input(`cross.${layer}.${kind}`, 'Float32Array', [1, heads, 'encoded', headWidth]);
    });
    decoding.feedForward(`${layer}.layer.2`);
    yield [layers + layer + 1, total];
  }
  const scale = decoder.constant(Float32Array.of(config.scale_decoder_outputs ? config.d_model ** -0.5 : 1));
  const head = decoder.weights.has('lm_head.weight') ? 'lm_head' : wordsOf(decoder);
  decoder.output(
    'logits',
    decoder.linear(head, decoder.apply('Mul', [decoding.finish(), scale]), 'by-block'),
  );
  encoder.save();
  decoder.save();
}

/** Of weights that are tied, a file holds any one. */
const wordsOf = ({ weights }: Layers): string =>
  ['encoder.embed_tokens', 'decoder.embed_tokens'].find((name) => weights.has(`${name}.weight`)) ?? 'shared';

/** The encoder or the decoder, as it is written: each step adds to the states. */
class Stack {
  private states: Value;
  private readonly positionBias: Value;

  constructor(
    private readonly graph: Layers,
    private readonly side: string,
    private readonly config: T5Config,
  ) {
    this.states = graph.embedding(wordsOf(graph), graph.input('input_ids', 'BigInt64Array', [1, 'tokens']));
    // The bucket after the last is the mask.
    const learnt = graph.parameter(`${side}.block.0.layer.0.SelfAttention.relative_attention_bias.weight`);
    const mask = graph.constant(new Float32Array(config.num_heads).fill(HIDDEN), [1, config.num_heads]);
    const table = graph.apply('Transpose', [graph.apply('Concat', [learnt, mask], { axis: 0 })]);
    const buckets = graph.input('buckets', 'Int32Array', ['tokens', 'seen']);
    const biases = graph.apply('Gather', [table, buckets], { axis: 1 });
    this.positionBias = graph.apply('Unsqueeze', [biases, graph.integers(0)]);
  }

  attendToSelf(layer: number, withPast: (kind: string, present: Value) => Value): void {
    this.attend(`${layer}.layer.0`, 'SelfAttention', this.positionBias, (kind, module, input) =>
      withPast(kind, this.linear(module, input)),
    );
  }

  attend(
    step: string,
    attention: string,
    bias: Value,
    memory: (kind: string, module: string, input: Value) => Value,
  ): void {
    const { graph, config } = this;
    const input = this.normalised(`block.${step}.layer_norm`);
    const module = `${this.side}.block.${step}.${attention}`;
    const [keys, values] = ['k', 'v'].map((kind) => memory(kind, `${module}.${kind}`, input));
    const queries = this.linear(`${module}.q`, input);
    const settings = { num_heads: config.num_heads, scale: 1 };
    const attended = graph.fused('MultiHeadAttention', [queries, keys, values, '', '', bias], settings);
    this.states = graph.apply('Add', [this.states, this.linear(`${module}.o`, attended)]);
  }

  feedForward(step: string): void {
    const { graph, config } = this;
    const input = this.normalised(`block.${step}.layer_norm`);
    const module = `${this.side}.block.${step}.DenseReluDense`;
    const isGated = config.feed_forward_proj.startsWith('gated-');
    // For T5 1.1 and Flan, "gated-gelu" means the tanh approximation.
    const activation = config.feed_forward_proj.replace('gated-gelu', 'gelu_new').replace('gated-', '');
    let wide = graph.activation(activation, this.linear(`${module}.${isGated ? 'wi_0' : 'wi'}`, input));
    if (isGated) wide = graph.apply('Mul', [wide, this.linear(`${module}.wi_1`, input)]);
    // A few of these activations are thousands of times the rest.
    this.states = graph.apply('Add', [this.states, graph.linear(`${module}.wo`, wide, 'by-block')]);
  }

  finish(): Value {
    return this.normalised('final_layer_norm');
  }

  /** The decoder scores several outputs in one run, so its tokens must not share a scale. */
  private linear(name: string, input: Value): Value {
    return this.graph.linear(name, input, this.side === 'decoder' ? 'by-block' : 'by-text');
  }

  private normalised(name: string): Value {
    const inputs = [this.states, this.graph.parameter(`${this.side}.${name}.weight`)];
    return this.graph.apply('SimplifiedLayerNormalization', inputs, {
      epsilon: this.config.layer_norm_epsilon,
    });
  }
}
