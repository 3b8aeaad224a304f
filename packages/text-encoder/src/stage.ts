import { Activations, type Dropout, type Parameter, type Traced } from '@kbqa/simd-kernels';
import { deriveSeed } from '@kbqa/training';
import type { Device } from './device.js';

/** What a stage runs with. */
export interface Setting {
  readonly device: Device;
  readonly memory: Activations;
  /** Where to add a weight's gradient, or nothing if the weight is not being trained. */
  gradientOf(weight: Parameter): Float32Array | undefined;
  /** A new mask at this rate, which is 0 outside training. */
  dropout(rate: number): Dropout;
}

/** A part of the network that runs in kernel memory, such as one layer. */
export type Stage = (input: Float32Array, setting: Setting) => Traced;

export interface Course {
  device: Device;
  stages: readonly Stage[];
  trained: ReadonlySet<Parameter>;
  /** Without one there is no dropout. */
  seed?: number;
}

/** Stages that have run, and hold their activations until `backward` or `free`. */
export class Tape {
  readonly output: Float32Array;
  private readonly steps: { memory: Activations; traced?: Traced }[] = [];

  /** Unless it is `kept`, only two stages' activations are held at a time, and there is no way back. */
  constructor(
    private readonly course: Course,
    input: Float32Array,
    { kept }: { kept: boolean },
  ) {
    const { device, stages, trained, seed } = course;
    let masks = 0;
    const dropout = (rate: number) =>
      seed === undefined ? { rate: 0, seed: 0 } : { rate, seed: deriveSeed(seed, masks++) };
    const gradientOf = (weight: Parameter) => (trained.has(weight) ? weight.gradient : undefined);
    try {
      let current = input;
      for (const stage of stages) {
        const step: (typeof this.steps)[number] = { memory: new Activations(device.kernels) };
        const { memory } = step;
        this.steps.push(step);
        step.traced = stage(memory.inside(current), { device, memory, gradientOf, dropout });
        current = step.traced.output;
        if (!kept && this.steps.length > 1) this.steps.shift()?.memory.free();
      }
      this.output = current.slice();
    } catch (error) {
      this.free();
      throw error;
    }
    if (!kept) this.free();
  }

  /** Adds to the weights' gradients, and gives the input's. */
  backward(above: Float32Array): Float32Array {
    let [spare, last] = [0, 1].map(() => new Activations(this.course.device.kernels));
    try {
      let gradient = last.inside(above);
      for (const { traced, memory } of this.steps.toReversed()) {
        gradient = traced?.backward(gradient, spare) ?? gradient;
        memory.free();
        // A lone stage, such as dropout at a rate of 0, may give back the very array that it was given.
        if (this.steps.length > 1) last.free();
        [spare, last] = [last, spare];
      }
      return gradient.slice();
    } finally {
      for (const owner of [spare, last, this]) owner.free();
    }
  }

  free(): void {
    for (const { memory } of this.steps.splice(0)) memory.free();
  }
}

/** One stage after another, in the same memory. */
export const chain =
  (...stages: Stage[]): Stage =>
  (input, setting) => {
    const steps: Traced[] = [];
    for (const stage of stages) steps.push(stage(steps.at(-1)?.output ?? input, setting));
    return {
      output: steps.at(-1)?.output ?? input,
      backward: (above, memory) =>
        steps.reduceRight((gradient, step) => step.backward(gradient, memory), above),
    };
  };
