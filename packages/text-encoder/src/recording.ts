import type { Parameter } from '@kbqa/simd-kernels';
import { deriveSeed } from '@kbqa/training';
import type * as tf from '@tensorflow/tfjs-core';
import type { Device } from './device.js';
import type { FrozenStates } from './frozen-states.js';
import { Tape, type Stage } from './stage.js';

export interface RecordingOptions {
  trained: ReadonlySet<Parameter>;
  frozenStates: FrozenStates;
  /** Of the dropout masks. Without one there is no dropout. */
  seed?: number;
  /** How many bytes of activations may be kept for the backward pass. */
  room: number;
}

/** What one training pass keeps between going forward and going back. */
export class Recording {
  private readonly tapes: Tape[] = [];
  private runs = 0;
  private bytes = 0;

  /** tfjs follows only gradients that lead to a tensor, so the weights hide behind `anchor`. */
  constructor(
    readonly anchor: tf.Scalar,
    readonly options: RecordingOptions,
  ) {}

  /**
   * Runs stages whose activations take `bytes`. Once the room is used up, it keeps none, and runs the stages
   * again with the same dropout when their output's gradient is known: gradient caching (Gao et al. 2021).
   */
  run(device: Device, stages: readonly Stage[], input: Float32Array, bytes: number) {
    const { trained, seed, room } = this.options;
    const course = {
      device,
      stages,
      trained,
      seed: seed === undefined ? seed : deriveSeed(seed, this.runs++),
    };
    const kept = this.bytes + bytes <= room;
    const tape = new Tape(course, input, { kept });
    this.tapes.push(tape);
    if (kept) this.bytes += bytes;
    return {
      output: tape.output,
      backward: (above: Float32Array) =>
        (kept ? tape : new Tape(course, input, { kept: true })).backward(above),
    };
  }

  free(): void {
    for (const tape of this.tapes.splice(0)) tape.free();
  }
}
