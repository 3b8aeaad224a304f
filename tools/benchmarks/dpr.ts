// nDCG@10 on SciFact, before and after DPR training on its train claims.
// Usage: dpr.ts --data DIR [--passages frozen|shared|separate] [--scale N] [--vectors FILE] [--tuning]
//   [the options in encoder-setup.ts]
// With --tuning, it scores a held-out quarter of train and no test claim. --vectors keeps the untrained model's
// passage vectors from one run to the next.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadEmbedder } from '@kbqa/checkpoints';
import { ndcgAt } from '@kbqa/eval-harness';
import { Bm25 } from '@kbqa/passage-retrieval';
import { trainDpr, type Encoder } from '@kbqa/text-encoder';
import { createRandom, packWeights, viewWeights } from '@kbqa/training';
import { print } from './command.js';
import { costs, dot, encoderOptions, openModel, textFile, trainingOf } from './encoder-setup.js';
import { readRetrievalSet } from './text-sets.js';

const { values: options } = parseArgs({
  options: {
    ...encoderOptions({ epochs: '4', rate: '5e-5' }),
    passages: { type: 'string', default: 'frozen' },
    scale: { type: 'string', default: '20' },
    vectors: { type: 'string' },
  },
});

const { corpus, questions } = readRetrievalSet(textFile(options, 'scifact'));
const passages = corpus.map(({ title, text }) => `${title} ${text}`);
const places = new Map(corpus.map(({ id }, place) => [id, place]));
const train = createRandom(1).shuffle(questions.filter(({ split }) => split === 'train'));
const scored = options.tuning
  ? train.splice(0, train.length >> 2)
  : questions.filter(({ split }) => split === 'test');

/** With 8-bit weights, as in the product, ONNX Runtime embeds a corpus faster than the trainer does. */
async function embedPassages(encoder: Encoder): Promise<Float32Array[]> {
  const embedder = await loadEmbedder(encoder.toFiles(), { threads: Number(options.threads) });
  return embedder.embed(passages, 'passage').finally(() => embedder.dispose());
}

async function untrainedVectors(encoder: Encoder): Promise<Float32Array[]> {
  const [file, columns] = [options.vectors, encoder.config.hidden_size];
  if (file && existsSync(file)) {
    const values = viewWeights(readFileSync(file), options.model);
    return passages.map((_, row) => values.subarray(row * columns, (row + 1) * columns));
  }
  const vectors = await embedPassages(encoder);
  const values = Float32Array.from(vectors.flatMap((vector) => [...vector]));
  if (file)
    writeFileSync(file, packWeights([{ name: options.model, rows: vectors.length, columns, values }]));
  return vectors;
}

async function measure(encoder: Encoder, vectors: Float32Array[]) {
  const queries = await encoder.embed(scored.map(({ question }) => question));
  const gains = queries.map((query, at) => {
    const scores = vectors.map((vector) => dot(query, vector));
    const best = [...scores.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, 10);
    const ids = best.map((place) => corpus[place].id);
    return ndcgAt(10, ids, scored[at].relevant);
  });
  const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
  // Many claims share their abstract with a train claim, which is often their negation.
  const seen = new Set(train.flatMap(({ relevant }) => relevant));
  const unseen = gains.filter((_, at) => !scored[at].relevant.some((id) => seen.has(id)));
  return { ndcg: mean(gains), claims: gains.length, unseenNdcg: mean(unseen), unseenClaims: unseen.length };
}

const encoder = await openModel(options);
const vectors = await untrainedVectors(encoder);
print({ stage: 'loaded', ...(await measure(encoder, vectors)), ...costs() });

const isFrozen = options.passages === 'frozen';
const bm25 = isFrozen ? undefined : Bm25.from(passages);
const examples = train.map(({ question, relevant }) => ({
  question,
  relevant: relevant.flatMap((id) => places.get(id) ?? []),
  negatives: bm25?.search(question).map(({ position }) => position),
}));
const passageEncoder = options.passages === 'separate' ? encoder.copy() : encoder;
const settings = { ...trainingOf(options), scale: Number(options.scale) };
await trainDpr(encoder, passages, examples, {
  ...settings,
  ...(isFrozen ? { passageVectors: vectors } : { passageEncoder }),
});
const trained = await measure(encoder, isFrozen ? vectors : await embedPassages(passageEncoder));
print({ stage: 'trained', ...trained, passages: options.passages, ...settings, ...costs() });
