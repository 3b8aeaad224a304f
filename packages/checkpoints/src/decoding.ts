import { rowOf, rowsOf, type Session } from './session.js';

/** A decoder that attends to one encoded input. */
export interface Decoding {
  /** The logits of the token after this one and those given before. */
  next(token: number): Promise<Float32Array>;
  /** The logits after each token of each sequence, in order. Each sequence stands alone. */
  follow(sequences: number[][]): Promise<Float32Array[]>;
}

/** Runs the encoder of a checkpoint that Optimum exported. Its plain decoder keeps no past keys. */
export async function encodePublished([encoder, decoder]: Session[], ids: number[]): Promise<Decoding> {
  const mask = rowOf(ids.map(() => 1));
  const { last_hidden_state: states } = await encoder.run({ input_ids: rowOf(ids), attention_mask: mask });
  const given: number[] = [];

  async function follow(sequences: number[][]): Promise<Float32Array[]> {
    const rows: Float32Array[] = [];
    for (const sequence of sequences) {
      const inputs = {
        input_ids: rowOf(sequence),
        encoder_hidden_states: states,
        encoder_attention_mask: mask,
      };
      rows.push(...rowsOf((await decoder.run(inputs)).logits));
    }
    return rows;
  }

  return {
    async next(token) {
      given.push(token);
      return (await follow([[...given]]))[given.length - 1];
    },
    follow,
  };
}
