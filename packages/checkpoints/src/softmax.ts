/** What to take from a logit to get its log probability. */
export function logSumExp(logits: Float32Array): number {
  const largest = logits[argMax(logits)];
  let sum = 0;
  for (let at = 0; at < logits.length; at++) sum += Math.exp(logits[at] - largest);
  return largest + Math.log(sum);
}

export function argMax(logits: Float32Array): number {
  let best = 0;
  for (let at = 1; at < logits.length; at++) if (logits[at] > logits[best]) best = at;
  return best;
}
