// Trains TransE with kbqa and with PyKEEN, on one split and with equal settings, and prints a line of JSON for each.
// Usage: transe.ts --data DIR [--python PATH] [--threads N] [--batch-size N] [--epochs N] [--seed N] [--tuning]
// With --tuning, the held-out facts are left out altogether and a second 5% is ranked, for choosing settings.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { importFiles } from '@kbqa/kb-import/node';
import { KbIndex, type Fact } from '@kbqa/kb-index';
import { evaluateLinkPrediction, holdOutFacts, trainTransE } from '@kbqa/keqa';
import { FIRST_SQUARE } from '@kbqa/simd-kernels';
import { createKernels } from '@kbqa/simd-kernels/node';
import { print } from './command.js';
import { runPeer } from './python-peer.js';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    python: { type: 'string', default: 'python3' },
    threads: { type: 'string', default: '2' },
    'batch-size': { type: 'string', default: '4096' },
    epochs: { type: 'string', default: '40' },
    seed: { type: 'string', default: '1' },
    tuning: { type: 'boolean', default: false },
  },
});
if (!options.data) throw new Error('Give a data set folder with --data.');
const threads = Number(options.threads);
const settings = {
  ...{ dimension: 64, norm: 2 as const, margin: 0.5, rate: 0.1, negatives: 4 },
  ...{ batchSize: Number(options['batch-size']), epochs: Number(options.epochs), seed: Number(options.seed) },
};

const { index } = await importFiles([options.data]);
const facts = [...index.facts()].flatMap(([subject, predicate, object]): Fact[] =>
  object === null ? [] : [[subject, predicate, typeof object === 'string' ? object : object.text]],
);
const reported = holdOutFacts(facts, { share: 0.05, seed: 1 });
const { train, heldOut } = options.tuning ? holdOutFacts(reported.train, { share: 0.05, seed: 2 }) : reported;
print({ train: train.length, heldOut: heldOut.length, threads, ...settings });

const kb = KbIndex.from(train);
const kernels = await createKernels({ threads });
const [start, startUsage] = [performance.now(), process.cpuUsage()];
const model = await trainTransE(kb, { kernels, ...settings });
const [trained, { user, system }] = [performance.now(), process.cpuUsage(startUsage)];
const metrics = await evaluateLinkPrediction(model, heldOut, { known: train });
print({
  system: 'kbqa',
  trainSeconds: (trained - start) / 1000,
  trainCpuSeconds: (user + system) / 1e6,
  evaluateSeconds: (performance.now() - trained) / 1000,
  ...metrics,
});
kernels.dispose();

const folder = mkdtempSync(join(tmpdir(), 'kbqa-transe-'));
try {
  const job = join(folder, 'job.json');
  writeFileSync(
    job,
    JSON.stringify({ train, heldOut, threads, settings: { ...settings, firstSquare: FIRST_SQUARE } }),
  );
  print({
    system: 'PyKEEN',
    ...runPeer(options.python, [fileURLToPath(new URL('transe.py', import.meta.url)), job]),
  });
} finally {
  rmSync(folder, { recursive: true });
}
