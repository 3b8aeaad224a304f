import type { EncoderInput } from './tokenizer.js';

const MOST_BYTES = 2 ** 30;

/** What an encoder's frozen layers gave for each input, for as long as one training run lasts. */
export class FrozenStates {
  private readonly states = new WeakMap<EncoderInput, Map<object, Float32Array>>();
  private bytes = 0;

  /** `depth` stands for the last frozen stage. `compute` gives the states of the inputs that are not known. */
  get(
    inputs: readonly EncoderInput[],
    depth: object,
    compute: (missing: EncoderInput[]) => Float32Array[],
  ): Float32Array[] {
    const found = new Map(inputs.map((input) => [input, this.states.get(input)?.get(depth)]));
    const missing = [...found.keys()].filter((input) => !found.get(input));
    compute(missing).forEach((state, place) => {
      const input = missing[place];
      found.set(input, state);
      if (this.bytes + state.byteLength > MOST_BYTES) return;
      this.bytes += state.byteLength;
      this.states.set(input, (this.states.get(input) ?? new Map<object, Float32Array>()).set(depth, state));
    });
    return inputs.flatMap((input) => found.get(input) ?? []);
  }
}
