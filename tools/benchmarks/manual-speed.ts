// Times manuals through the command line and the library, and a search of 100,000 passages.
//   tsx tools/benchmarks/manual-speed.ts --data DIR --work DIR
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadCrossEncoder, loadEmbedder } from '@kbqa/checkpoints';
import { DEFAULT_CHECKPOINTS, openManual } from '@kbqa/manual-qa/node';
import { Retriever, splitPassages, type Encoder } from '@kbqa/passage-retrieval';
import { createRandom } from '@kbqa/training';
import { launchChromium } from '../fixtures/chromium.js';
import { kbqa, print, quantile } from './command.js';
import { readManualSet } from './manual-sets.js';
import { readRetrievalSet } from './text-sets.js';

const text = { type: 'string' } as const;
const { data = '.', work = '.' } = parseArgs({ options: { data: text, work: text } }).values;

async function timeEach(questions: readonly string[], ask: (question: string) => Promise<unknown>) {
  const times: number[] = [];
  for (const question of questions) {
    const start = performance.now();
    await ask(question);
    times.push(performance.now() - start);
  }
  return { questions: times.length, medianMs: quantile(times, 0.5), p95Ms: quantile(times, 0.95) };
}

// The phone's manual, printed by Chromium, comes to over 100 pages.
const manual = join(work, 'phone.pdf');
const browser = await launchChromium();
const page = await browser.newPage();
await page.evaluate(
  (records) => {
    for (const { title, text } of records) {
      document.body.append(Object.assign(document.createElement('h2'), { textContent: title }));
      for (const line of text.split('\n'))
        document.body.append(Object.assign(document.createElement('p'), { textContent: line }));
    }
  },
  readRetrievalSet(join(data, 'text/emanual/galaxy-s10')).corpus,
);
const margin = '2.5cm';
await page.pdf({ path: manual, margin: { top: margin, bottom: margin, left: margin, right: margin } });
await browser.close();

const out = join(work, 'timed');
rmSync(out, { recursive: true, force: true });
const run = (name: string, ...args: string[]) => print({ name, ...kbqa(args), output: undefined });
run('index', 'manual', manual, '--out', out);
run('index again', 'manual', manual, '--out', out);
run('cold ask, for steps', 'ask', out, 'How do I take a screenshot?');
run('cold ask, for a span', 'ask', out, 'How long are deleted notes kept?');

const model = await openManual(out);
print({ pages: model.model.retriever.sections.at(-1)?.blocks.at(-1)?.page });
const { choosing, reported } = await readManualSet(data, 'emanual/galaxy-s10');
const questions = [...choosing, ...reported].map(({ question }) => question);
const short = [
  'How many alarms can I set?',
  'Is it water resistant?',
  'Which key takes a photo?',
  'Can I use a memory card?',
  'How long are deleted notes kept?',
];
await model.ask(short[0]);
print({ name: 'ask', ...model.report, ...(await timeEach(questions, (question) => model.ask(question))) });
print({
  name: 'ask, for a span or a yes',
  ...(await timeEach(short, (question) => model.ask(question))),
  peakMB: process.resourceUsage().maxRSS / 1000,
});
await model.close();

// Real text and real questions. The passages' vectors are random, since a scan takes as long whatever they hold.
const { corpus, questions: claims } = readRetrievalSet(join(data, 'text/scifact'));
const passages = corpus.flatMap((record) => splitPassages(record.text));
const embedder = await loadEmbedder(DEFAULT_CHECKPOINTS.encoder);
const reranker = await loadCrossEncoder(DEFAULT_CHECKPOINTS.reranker);
const random = createRandom(1);
const randomVector = () => new Float32Array(embedder.dimension).map(() => random.next() - 0.5);
const passageEncoder: Encoder = { ...embedder, embed: (texts) => Promise.resolve(texts.map(randomVector)) };
const asked = claims.slice(0, 50).map(({ question }) => question);
for (const size of [10_000, 100_000]) {
  const sections = Array.from({ length: size }, (_, at) => ({
    id: String(at),
    text: passages[at % passages.length],
  }));
  const fused = await Retriever.build(sections, { encoder: embedder, passageEncoder });
  print({
    name: 'search',
    passages: fused.passageCount,
    ...(await timeEach(asked, (question) => fused.search(question))),
  });
  const reranked = await Retriever.fromFiles(fused.toFiles(), {
    encoder: embedder,
    passageEncoder,
    reranker,
  });
  print({
    name: 'search and rerank',
    passages: size,
    ...(await timeEach(asked.slice(0, 20), (question) => reranked.search(question))),
  });
}
