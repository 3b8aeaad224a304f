import type { Decoding } from './decoding.js';
import { rowOf, rowsOf, type Inputs, type Session } from './session.js';
import type { T5Config } from './t5-config.js';

/** Near distances have a bucket each, and farther ones share buckets that widen logarithmically. */
function bucketOf(distance: number, buckets: number, farthest: number): number {
  const exact = buckets >> 1;
  if (distance < exact) return distance;
  const share = Math.fround(Math.log(distance / exact) / Math.log(farthest / exact));
  return Math.min(buckets - 1, exact + Math.floor(share * (buckets - exact)));
}

function bucketsInput(
  tokens: number,
  seen: number,
  bucket: (token: number, other: number) => number,
): Inputs {
  const data = new Int32Array(tokens * seen);
  for (let token = 0; token < tokens; token++)
    for (let other = 0; other < seen; other++) data[token * seen + other] = bucket(token, other);
  return { buckets: { data, dims: [tokens, seen] } };
}

/** Runs the encoder that `writeT5` wrote. The decoder then reuses its cross-attention keys for every token. */
export async function encodeExported(
  [encoder, decoder]: Session[],
  config: T5Config,
  ids: number[],
): Promise<Decoding> {
  const { relative_attention_num_buckets: buckets, relative_attention_max_distance: farthest } = config;
  const half = buckets >> 1;
  const byDistance = ids.map((_, distance) => bucketOf(distance, half, farthest));
  const cross = await encoder.run({
    input_ids: rowOf(ids),
    ...bucketsInput(ids.length, ids.length, (token, other) =>
      other > token ? half + byDistance[other - token] : byDistance[token - other],
    ),
  });

  const nothing = { data: new Float32Array(), dims: [1, 0, config.num_heads * config.d_kv] };
  const noPast = Object.fromEntries(
    Object.keys(cross).map((name) => [name.replace('cross', 'past'), nothing]),
  );
  let [past, position]: [Inputs, number] = [noPast, 0];

  return {
    async next(token) {
      const seen = bucketsInput(1, position + 1, (_, other) => bucketOf(position - other, buckets, farthest));
      const { logits, ...present } = await decoder.run({
        input_ids: rowOf([token]),
        ...seen,
        ...cross,
        ...past,
      });
      past = Object.fromEntries(
        Object.entries(present).map(([name, keys]) => [name.replace('present', 'past'), keys]),
      );
      position++;
      return logits.data;
    },

    // Reading the weights is most of the cost, so the sequences go end to end in one run, hidden from each other.
    async follow(sequences) {
      const positions = sequences.flatMap((sequence) => [...sequence.keys()]);
      const seen = bucketsInput(positions.length, positions.length, (token, other) =>
        other <= token && token - other <= positions[token]
          ? bucketOf(token - other, buckets, farthest)
          : buckets,
      );
      const { logits } = await decoder.run({
        input_ids: rowOf(sequences.flat()),
        ...seen,
        ...cross,
        ...noPast,
      });
      return rowsOf(logits);
    },
  };
}
