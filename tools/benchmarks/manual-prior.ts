// Fits the confidence that a manual has before any labelled question, for packages/manual-qa/src/signals.ts.
//   tsx tools/benchmarks/manual-prior.ts --data DIR
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { isRelevant, type ManualQuestion } from '@kbqa/answerer';
import { loadCrossEncoder, loadEmbedder } from '@kbqa/checkpoints';
import type { Document } from '@kbqa/manual-import';
import { readDocuments } from '@kbqa/manual-import/node';
import { ManualQa, signalsOf, type Readers } from '@kbqa/manual-qa';
import { DEFAULT_CHECKPOINTS } from '@kbqa/manual-qa/node';
import { createRandom } from '@kbqa/training';
import { fitLogistic } from '@kbqa/uncertainty-metrics';
import { print } from './command.js';
import { readManualSet } from './manual-sets.js';

const { data = '.' } = parseArgs({ options: { data: { type: 'string' } } }).values;
const random = createRandom(1);
const read = async (path: string) => (await readDocuments([join(data, 'text', path)])).documents;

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
  const strangers = choosing
    .filter((_, place) => place % 2 === 0)
    .map((label) => ({ ...label, relevant: [] }));
  cases.push({ documents: kindred, labels: strangers, weight: 0.5 });
  others.forEach((other, at) =>
    cases.push({ documents: other, labels: choosing.filter((_, place) => place % 2 === at), weight: 0.4 }),
  );
  for (let count = 0; count < SMALL_MANUALS && choosing.length > 100; count++) {
    const labels = random.shuffle([...choosing]).slice(0, count % 2 === 0 ? 20 : 7);
    // Some of their questions are about the same device, but lack their section.
    const names = new Set(labels.slice(labels.length / 4).map(({ relevant }) => relevant[0]));
    cases.push({ documents: documents.filter(({ name }) => names.has(name)), labels, weight: 1 });
  }
}

const encoder = await loadEmbedder(DEFAULT_CHECKPOINTS.encoder);
const reranker = await loadCrossEncoder(DEFAULT_CHECKPOINTS.reranker);
for (const readers of [{ encoder, reranker }, { encoder }] as Readers[]) {
  const rows: { signals: number[]; right: boolean; weight: number }[] = [];
  for (const { documents, labels, weight } of cases) {
    const model = await ManualQa.build(documents, readers);
    for (const label of labels) {
      const [draft, ...rest] = await model.draftsOf(label.question);
      if (rest.length === 0)
        rows.push({ signals: signalsOf(draft.signs), right: isRelevant(draft.sources[0], label), weight });
    }
  }
  const weights = rows.map(({ weight }) => weight);
  const fitted = fitLogistic(
    rows.map(({ signals }) => signals),
    rows.map(({ right }) => right),
    { weights },
  );
  print({ reranker: 'reranker' in readers, rows: rows.length, ...fitted });
}
