import {
  loadEmbedder,
  readCheckpoint,
  type CheckpointSource,
  type Embedder,
  type LoadOptions,
} from '@kbqa/checkpoints';
import { Retriever, splitPassages, withTitle, type Section } from '@kbqa/passage-retrieval';
import { trainCoCondenser, trainDpr, type Encoder, type TrainOptions } from '@kbqa/text-encoder';
import { loadEncoder } from '@kbqa/text-encoder/node';
import { createRandom } from '@kbqa/training';
import { improves, measure, type Probe, type RetrievalQuality } from './held-out.js';
import { syllabusOf } from './syllabus.js';

/** One encoder, or DPR's two. */
export interface Encoders {
  encoder: CheckpointSource;
  passageEncoder?: CheckpointSource;
}

export interface AdaptOptions extends Omit<LoadOptions, 'precision'> {
  /** Real questions, each with the positions of the sections that answer it. Some are held out. */
  questions?: readonly Probe[];
  /** The default is true, unless there are two encoders already. */
  coCondenser?: boolean;
  /** Passes over the questions. The default is 2. */
  epochs?: number;
  /** DPR's highest learning rate. The default is 0.0002. */
  rate?: number;
  seed?: number;
}

export interface Adaptation {
  /** The tuned encoders, if they do better on the held-out questions. */
  encoders?: Encoders;
  before: RetrievalQuality;
  after: RetrievalQuality;
  trainedOn: number;
  heldOut: number;
  /** Whether the held-out questions are real ones. */
  labelled: boolean;
}

/** This bounds the time that a large corpus takes. */
const MOST_PRETRAINED = 2000;
/** The lower layers know the language, and a manual has little to teach them. */
const FROZEN_SHARE = 2 / 3;
const CO_CONDENSER = { headLayers: 1, rate: 3e-5, spanTokens: 48 };
/** The standard deviation of the logits, which gives E5 and MiniLM about the temperatures that they were trained at. */
const LOGIT_SPREAD = 2.5;

/** Tunes an encoder on sections: coCondenser on their text, then DPR on questions. */
export async function adapt(
  sections: readonly Section[],
  from: Encoders,
  options: AdaptOptions = {},
): Promise<Adaptation> {
  const { threads, onProgress, signal, seed = 0, epochs = 2, rate = 2e-4 } = options;
  const passages = sections.flatMap(({ title = '', text }, owner) =>
    splitPassages(text).map((passage) => ({ owner, heading: title.split(' > ').at(-1)!, text: passage })),
  );
  const texts = passages.map(({ owner, text }) => withTitle(sections[owner], text));
  const { examples, probes, labelled } = syllabusOf(passages, texts, options.questions ?? [], seed);

  const embedders: Embedder[] = [];
  const load = async (source: CheckpointSource) => {
    embedders.push(await loadEmbedder(source, { threads, onProgress, signal }));
    return embedders.at(-1)!;
  };
  const training = (stage: string, encoder: Encoder): TrainOptions => ({
    frozenLayers: Math.floor(encoder.layers.length * FROZEN_SHARE),
    onProgress: ({ done, total }) => onProgress?.({ stage, done, total }),
    seed,
    signal,
  });

  const files = typeof from.encoder === 'string' ? await readCheckpoint(from.encoder, options) : from.encoder;
  const encoder = await loadEncoder(files, { threads });
  try {
    const original = await load(from.encoder);
    let passageSource = from.passageEncoder ?? from.encoder;
    let passageEmbedder = remembering(from.passageEncoder ? await load(passageSource) : original);
    const qualityOf = async (questionEmbedder: Embedder) =>
      measure(
        await Retriever.build(sections, {
          encoder: questionEmbedder,
          passageEncoder: passageEmbedder,
          onProgress,
          signal,
        }),
        probes,
        signal,
      );
    const before = await qualityOf(original);

    if (options.coCondenser ?? !from.passageEncoder) {
      const sample = createRandom(seed)
        .shuffle([...texts])
        .slice(0, MOST_PRETRAINED);
      const settings = training('coCondenser', encoder);
      await trainCoCondenser(encoder, sample, {
        ...settings,
        ...CO_CONDENSER,
        earlyLayers: settings.frozenLayers,
      });
      passageSource = encoder.toFiles();
      passageEmbedder = remembering(await load(passageSource));
    }

    // With the passages' vectors fixed, every one of them is a negative, and a step reads only short questions.
    const passageVectors = await passageEmbedder.embed(texts, 'passage', { onProgress, signal });
    const prompted = examples.map((example) => ({
      ...example,
      question: original.prompts.question + example.question,
    }));
    await trainDpr(encoder, texts, prompted, {
      ...training('DPR', encoder),
      passageVectors,
      epochs,
      rate,
      scale: LOGIT_SPREAD / spreadOf(passageVectors),
    });

    const tuned = { encoder: encoder.toFiles(), passageEncoder: passageSource };
    const after = await qualityOf(await load(tuned.encoder));
    return {
      encoders: improves(before, after) ? tuned : undefined,
      before,
      after,
      trainedOn: examples.length,
      heldOut: probes.length,
      labelled,
    };
  } finally {
    encoder.dispose();
    await Promise.all(embedders.map((embedder) => embedder.dispose()));
  }
}

/** The standard deviation of the cosines between passages. Encoders differ fivefold in it. */
function spreadOf(vectors: readonly Float32Array[]): number {
  const cosines = vectors.map((vector, at) => {
    const other = vectors[(at + (vectors.length >> 1)) % vectors.length];
    return vector.reduce((sum, value, column) => sum + value * other[column], 0);
  });
  const mean = cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
  return Math.max(
    Math.sqrt(cosines.reduce((sum, cosine) => sum + (cosine - mean) ** 2, 0) / cosines.length),
    0.02,
  );
}

/** Training and both measurements need the same passages' vectors. */
function remembering(embedder: Embedder): Embedder {
  const known = new Map<string, Float32Array>();
  return {
    ...embedder,
    async embed(texts, role, listeners) {
      const missing = [...new Set(texts)].filter((text) => !known.has(text));
      (await embedder.embed(missing, role, listeners)).forEach((vector, at) =>
        known.set(missing[at], vector),
      );
      return texts.map((text) => known.get(text)!);
    },
  };
}
