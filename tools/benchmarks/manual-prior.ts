// Fits the confidence that a manual has before any labelled question, for packages/manual-qa/src/signals.ts.
//   tsx tools/benchmarks/manual-prior.ts --data DIR
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isRightAnswer, type ManualQuestion } from '@kbqa/answerer';
import { loadCrossEncoder, loadEmbedder, loadSpanReader, loadTextToText } from '@kbqa/checkpoints';
import type { Document } from '@kbqa/manual-import';
import { readDocuments } from '@kbqa/manual-import/node';
import { ManualQa, signalsOf, UnifiedQa, type Readers } from '@kbqa/manual-qa';
import { DEFAULT_CHECKPOINTS } from '@kbqa/manual-qa/node';
import { createRandom } from '@kbqa/training';
import { fitLogistic } from '@kbqa/uncertainty-metrics';
import { print } from './command.js';
import { readEverydayQuestions, readManualSet } from './manual-sets.js';

const { data = '.' } = parseArgs({ options: { data: { type: 'string' } } }).values;
const random = createRandom(1);
const read = async (path: string) => (await readDocuments([join(data, 'text', path)])).documents;

/** Half are in lower case, or capitals alone would give them away. */
const unanswerable = ({ question }: ManualQuestion, at: number): ManualQuestion => ({
  question: at % 2 === 0 ? question : question.toLowerCase(),
  relevant: [],
  answers: [],
});

const SMALL_MANUALS = 14;

/** Whole manuals, small ones cut from them, and questions put to a manual that is about something else. */
const cases: { documents: Document[]; labels: ManualQuestion[]; weight: number }[] = [];
const others = [await read('manuals/anduril.md'), await read('manuals/crosspoint-reader.md')];
const SETS = ['emanual/smart-tv', 'emanual/galaxy-s10'];
for (const set of SETS) {
  const documents = await read(`${set}/corpus.jsonl.gz`);
  const { choosing } = await readManualSet(data, set);
  cases.push({ documents, labels: choosing, weight: 1 });
  // The two devices share some topics, so a few of these do have an answer, and they count for less.
  const kindred = await read(`${SETS.find((other) => other !== set)}/corpus.jsonl.gz`);
  const strangers = choosing.filter((_, place) => place % 2 === 0).map(unanswerable);
  cases.push({ documents: kindred, labels: strangers, weight: 0.5 });
  others.forEach((other, at) =>
    cases.push({
      documents: other,
      labels: choosing.filter((_, place) => place % 2 === at).map(unanswerable),
      weight: 1,
    }),
  );
  for (let count = 0; count < SMALL_MANUALS && choosing.length > 100; count++) {
    const labels = random.shuffle([...choosing]).slice(0, count % 2 === 0 ? 20 : 7);
    // Some of their questions are about the same device, but lack their section.
    const names = new Set(labels.slice(labels.length / 4).map(({ relevant }) => relevant[0]));
    cases.push({ documents: documents.filter(({ name }) => names.has(name)), labels, weight: 1 });
  }
}

const everyday = readEverydayQuestions(data, 'choosing');
const typesetting = everyday.find(({ name }) => name.startsWith('ieeetran'))!;
for (const { path, labels } of everyday) {
  const { documents } = await readDocuments([path]);
  cases.push({ documents, labels, weight: 1 });
  // Questions about typesetting have no answer in a device's manual, even by chance.
  const strangers = random
    .shuffle([...typesetting.labels])
    .slice(0, 30)
    .map(unanswerable);
  if (path !== typesetting.path) cases.push({ documents, labels: strangers, weight: 0.5 });
}

const encoder = await loadEmbedder(DEFAULT_CHECKPOINTS.encoder);
const reranker = await loadCrossEncoder(DEFAULT_CHECKPOINTS.reranker);
const spanReader = await loadSpanReader(DEFAULT_CHECKPOINTS.reader);
const generator = new UnifiedQa(await loadTextToText(DEFAULT_CHECKPOINTS.generator));
const priors: Record<string, Readers> = {
  generator: { encoder, spanReader, reranker, generator },
  reranker: { encoder, spanReader, reranker },
  neither: { encoder, spanReader },
};
for (const [prior, readers] of Object.entries(priors)) {
  const rows: { signals: number[]; right: boolean; weight: number }[] = [];
  for (const { documents, labels, weight } of cases) {
    const model = await ManualQa.build(documents, readers);
    for (const label of labels) {
      const [{ reading, sources, signs }, ...rest] = await model.draftsOf(label.question);
      if (!reading || rest.length > 0) continue;
      const right = isRightAnswer({ type: reading.type, text: reading.short?.text ?? '', sources }, label);
      rows.push({ signals: signalsOf(signs), right, weight });
    }
  }
  const weights = rows.map(({ weight }) => weight);
  const fitted = fitLogistic(
    rows.map(({ signals }) => signals),
    rows.map(({ right }) => right),
    { weights },
  );
  print({ prior, rows: rows.length, ...fitted });
}
