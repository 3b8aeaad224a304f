import type { ModelFiles } from '@kbqa/answerer';
import type { CandidateSet } from '@kbqa/candidate-gen';
import { InputError } from '@kbqa/kb-index';
import { adviceFrom, needsAdvice } from './advice.js';
import { fromFiles, toFiles, type Saved } from './adviser-files.js';
import { dot, Embeddings } from './embeddings.js';
import { learnPrototypes, type Syllabus } from './prototypes.js';
import { resemblancesOf } from './resemblance.js';
import { loadEncoder, type LoadOptions, type SentenceEncoder } from './sentence-encoder.js';

const PROBE = 'what is the name of it';
/** The same weights give vectors at least this alike on any processor. */
const SAME_ENCODER = 0.99;

/** A second opinion on a question's candidates. */
export interface Adviser {
  /** Gives what to add to each candidate's score. `scores` are the model's own, and "none of these" scores 0. */
  advise(sets: readonly CandidateSet[], scores: readonly (readonly number[])[]): Promise<number[][]>;
  toFiles(): ModelFiles;
}

export interface OpenOptions {
  /** Loads the encoder that the files name. */
  load?: (name: string) => Promise<SentenceEncoder>;
}

/** Learns how each step is asked for. The encoder itself is not changed. */
export async function trainAdviser(
  encoder: SentenceEncoder,
  syllabus: Syllabus,
  options: LoadOptions = {},
): Promise<Adviser> {
  const embeddings = new Embeddings(encoder);
  const prototypes = await learnPrototypes(embeddings, syllabus, options);
  const [probe] = await embeddings.of([PROBE]);
  return adviserOf(embeddings, { ...prototypes, encoder: encoder.name, probe });
}

export async function openAdviser(
  files: ModelFiles,
  { load = loadEncoder }: OpenOptions = {},
): Promise<Adviser> {
  const saved = fromFiles(files);
  const embeddings = new Embeddings(await load(saved.encoder));
  const [probe] = await embeddings.of([PROBE]);
  if (probe.length !== saved.probe.length || dot(probe, saved.probe) < SAME_ENCODER) {
    throw new InputError(
      `The encoder "${saved.encoder}" is not the one that this model was trained with. Train the model again.`,
    );
  }
  return adviserOf(embeddings, saved);
}

function adviserOf(embeddings: Embeddings, saved: Saved): Adviser {
  return {
    async advise(sets, scores) {
      const advice: number[][] = [];
      for (const [at, set] of sets.entries()) {
        const resemblances = needsAdvice(set, scores[at])
          ? await resemblancesOf(set, scores[at], saved, embeddings)
          : [];
        advice.push(adviceFrom(set, scores[at], resemblances));
      }
      return advice;
    },
    toFiles: () => toFiles(saved),
  };
}
