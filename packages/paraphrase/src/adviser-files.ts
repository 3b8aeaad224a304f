import type { ModelFiles } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import type { Prototypes } from './prototypes.js';

const VERSION = 1;
const DESCRIPTION = 'paraphrase.json';
/** 32-bit floats: for each step, its question and then its wordings. */
const VECTORS = 'paraphrase.bin';

interface Description {
  version: number;
  encoder: string;
  floor: number;
  /** Each step with its number of wordings. */
  steps: [string, number][];
  probe: number[];
}

export interface Saved extends Prototypes {
  encoder: string;
  /** The vector of a fixed text, which tells whether an encoder is the one that training used. */
  probe: Float32Array;
}

export function toFiles({ encoder, floor, steps, probe }: Saved): ModelFiles {
  const description: Description = {
    version: VERSION,
    encoder,
    floor,
    steps: [...steps].map(([step, { wordings }]) => [step, wordings.length]),
    probe: [...probe],
  };
  const vectors = [...steps.values()].flatMap(({ question, wordings }) => [question, ...wordings]);
  const packed = new Float32Array(vectors.length * probe.length);
  vectors.forEach((vector, at) => packed.set(vector, at * probe.length));
  return {
    [DESCRIPTION]: new TextEncoder().encode(JSON.stringify(description)),
    [VECTORS]: new Uint8Array(packed.buffer),
  };
}

export function fromFiles(files: ModelFiles): Saved {
  const description = descriptionOf(files);
  if (!description || !Object.hasOwn(files, VECTORS))
    throw new InputError('The model was not trained with a sentence encoder.');
  const { encoder, floor, steps, probe } = description;
  // The copy starts on a whole float, which a view into a larger buffer may not.
  const packed = new Float32Array(new Uint8Array(files[VECTORS]).buffer);
  let start = 0;
  const next = (): Float32Array => packed.subarray(start, (start += probe.length));
  return {
    encoder,
    floor,
    probe: Float32Array.from(probe),
    steps: new Map(
      steps.map(([step, length]) => [step, { question: next(), wordings: Array.from({ length }, next) }]),
    ),
  };
}

/** The name or folder of the encoder that a model was trained with, if there was one. */
export const encoderNameOf = (files: ModelFiles): string | undefined => descriptionOf(files)?.encoder;

function descriptionOf(files: ModelFiles): Description | undefined {
  if (!Object.hasOwn(files, DESCRIPTION)) return undefined;
  const description = JSON.parse(new TextDecoder().decode(files[DESCRIPTION])) as Description;
  if (description.version !== VERSION) {
    throw new InputError(
      `The model's paraphrases have format ${description.version}, and this release reads format ${VERSION}. Upgrade kbqa.`,
    );
  }
  return description;
}
