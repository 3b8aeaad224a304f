import type { BiLstmOptions } from '@kbqa/simd-kernels/tfjs';
import * as tf from '@tensorflow/tfjs-core';

/** The BiLSTM in plain operations, for any backend. The fused kernels are tested against it. */
export function plainBiLstm(
  x: tf.Tensor3D,
  weights: readonly tf.Tensor[],
  { mask, everyStep = false }: BiLstmOptions = {},
): tf.Tensor {
  return tf.tidy(() => {
    // The gradient of `unstack` fails when there is just one part.
    const steps = x.shape[1] === 1 ? [tf.squeeze(x, [1])] : tf.unstack(x, 1);
    const present = mask ? tf.unstack(tf.expandDims(tf.cast(mask, 'float32'), 2), 1) : [];
    const forward = lstm(steps, present, weights.slice(0, 3));
    const backward = lstm(steps.toReversed(), present.toReversed(), weights.slice(3)).reverse();
    if (!everyStep) return tf.concat([forward[steps.length - 1], backward[0]], 1);

    const states = tf.concat([tf.stack(forward, 1), tf.stack(backward, 1)], 2);
    return mask ? tf.mul(states, tf.stack(present, 1)) : states;
  });
}

/** Gives h after each step. Where `present` is 0 the step is padding, and the state passes through it. */
function lstm(steps: tf.Tensor[], present: tf.Tensor[], [kernel, recurrent, bias]: tf.Tensor[]): tf.Tensor[] {
  let h = tf.zeros([steps[0].shape[0], recurrent.shape[0]]);
  let c = h;
  return steps.map((x, time) => {
    const [i, f, g, o] = tf.split(tf.add(tf.add(tf.matMul(x, kernel), tf.matMul(h, recurrent)), bias), 4, 1);
    const nextC = tf.add(tf.mul(tf.sigmoid(f), c), tf.mul(tf.sigmoid(i), tf.tanh(g)));
    const nextH = tf.mul(tf.sigmoid(o), tf.tanh(nextC));
    c = choose(present.at(time), nextC, c);
    h = choose(present.at(time), nextH, h);
    return h;
  });
}

function choose(present: tf.Tensor | undefined, next: tf.Tensor, last: tf.Tensor): tf.Tensor {
  return present ? tf.add(tf.mul(present, next), tf.mul(tf.sub(1, present), last)) : next;
}
