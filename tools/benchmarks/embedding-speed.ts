// Times embedding and reranking in kbqa and in sentence-transformers, and prints a line of JSON for each.
// Usage: embedding-speed.ts --data DIR [--python PATH] [--encoder NAME] [--reranker NAME] [--threads N] [--passages N]
// The texts are a manual's sections and questions. Each figure is the best of three rounds, in milliseconds.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fetchCheckpoint, loadCrossEncoder, loadEmbedder } from '@kbqa/checkpoints';
import { createRandom } from '@kbqa/training';
import { print } from './command.js';
import { runPeer } from './python-peer.js';
import { readRetrievalSet } from './text-sets.js';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    python: { type: 'string', default: 'python3' },
    encoder: { type: 'string', default: 'intfloat/e5-small-v2' },
    reranker: { type: 'string', default: 'cross-encoder/ms-marco-MiniLM-L6-v2' },
    threads: { type: 'string', default: '1' },
    passages: { type: 'string', default: '48' },
  },
});
if (!options.data) throw new Error('Give the folder that holds text/ with --data.');
const threads = Number(options.threads);

const set = readRetrievalSet(join(options.data, 'text/emanual/smart-tv'));
const random = createRandom(1);
const sections = random.shuffle(set.corpus).map(({ title, text }) => `${title}\n${text}`);
const passages = sections.slice(0, Number(options.passages));
const questions = random.shuffle(set.questions.map(({ question }) => question)).slice(0, 20);
const candidates = sections.slice(0, 20);

async function quickest(run: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  while (times.length < 3) {
    const start = performance.now();
    await run();
    times.push(performance.now() - start);
  }
  return Math.min(...times);
}

const start = performance.now();
const embedder = await loadEmbedder(options.encoder, { threads });
const reranker = await loadCrossEncoder(options.reranker, { threads });
const ours = {
  load: performance.now() - start,
  embedPassage: (await quickest(() => embedder.embed(passages, 'passage'))) / passages.length,
  embedQuestion: (await quickest(() => embedder.embed(questions, 'question'))) / questions.length,
  rerank20: await quickest(() => reranker.score(questions[0], candidates)),
};
print({
  system: 'kbqa',
  encoder: options.encoder,
  threads,
  ...ours,
  peakMB: (process.resourceUsage().maxRSS * 1024) / 1e6,
});

const folder = mkdtempSync(join(tmpdir(), 'kbqa-embedding-'));
try {
  const job = join(folder, 'job.json');
  const checkpoints = {
    encoder: await fetchCheckpoint(options.encoder),
    reranker: await fetchCheckpoint(options.reranker),
  };
  writeFileSync(job, JSON.stringify({ ...checkpoints, threads, passages, questions, candidates }));
  const script = fileURLToPath(new URL('embedding-speed.py', import.meta.url));
  const peer = runPeer(options.python, [script, job]) as typeof ours;
  print(peer);
  const tasks = Object.keys(ours) as (keyof typeof ours)[];
  print({ timesAsQuick: Object.fromEntries(tasks.map((task) => [task, peer[task] / ours[task]])) });
} finally {
  rmSync(folder, { recursive: true });
}
