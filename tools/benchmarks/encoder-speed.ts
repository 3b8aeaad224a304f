// Times Sentence-BERT's regression training with kbqa and with sentence-transformers, on the same batches.
// Usage: encoder-speed.ts --data DIR [--python PATH] [--steps N] [the options in encoder-setup.ts]
// Each run is a process of its own. Tokenizing is timed, and the first steps, which warm up, are not.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fetchCheckpoint } from '@kbqa/checkpoints';
import { trainRegression, type ScoredPair } from '@kbqa/text-encoder';
import { createRandom, deriveSeed } from '@kbqa/training';
import { print } from './command.js';
import { costs, cpuSeconds, encoderOptions, openModel, textFile, trainingOf } from './encoder-setup.js';
import { runPeer } from './python-peer.js';
import { readLines, readRetrievalSet } from './text-sets.js';

const WARM_STEPS = 2;

const { values: options } = parseArgs({
  options: {
    ...encoderOptions({ epochs: '1', rate: '2e-5' }),
    python: { type: 'string', default: 'python3' },
    steps: { type: 'string', default: '8' },
    pairs: { type: 'string' },
  },
});

async function timeKbqa(file: string): Promise<void> {
  const pairs = JSON.parse(readFileSync(file, 'utf8')) as ScoredPair[];
  const encoder = await openModel(options);
  const warm = WARM_STEPS * Number(options['batch-size']);
  const marks = new Map<number, { cpu: number; wall: number }>();
  await trainRegression(encoder, pairs, {
    ...trainingOf(options),
    onProgress: ({ done }) => marks.set(done, { cpu: cpuSeconds(), wall: performance.now() / 1000 }),
  });
  const [start, end] = [marks.get(warm), marks.get(pairs.length)];
  if (!start || !end) throw new Error('The steps are too short to time. Use a larger model.');
  const timed = pairs.length - warm;
  const [pairsPerSecond, pairsPerCpuSecond] = [
    timed / (end.wall - start.wall),
    timed / (end.cpu - start.cpu),
  ];
  print({ pairsPerSecond, pairsPerCpuSecond, peakMB: costs().peakMB });
}

function workloads() {
  const sentences = readLines<{ sentence1: string; sentence2: string }>(
    textFile(options, 'stsb', 'train.jsonl.gz'),
  );
  const { corpus, questions } = readRetrievalSet(textFile(options, 'scifact'));
  const abstracts = new Map(corpus.map(({ id, text }) => [id, text]));
  const claims = questions.filter(({ split }) => split === 'train');
  return [
    {
      name: 'stsb',
      batchSize: 32,
      texts: sentences.map(({ sentence1, sentence2 }) => [sentence1, sentence2]),
    },
    {
      name: 'scifact',
      batchSize: 8,
      texts: claims.map(({ question, relevant }) => [question, abstracts.get(relevant[0])]),
    },
  ];
}

async function compare(folder: string): Promise<void> {
  const model = await fetchCheckpoint(options.model);
  const script = fileURLToPath(import.meta.url);
  const save = (name: string, content: unknown) => {
    writeFileSync(join(folder, name), JSON.stringify(content));
    return join(folder, name);
  };
  for (const { name: workload, batchSize, texts } of workloads()) {
    const sample = createRandom(1)
      .shuffle(texts)
      .slice(0, (WARM_STEPS + Number(options.steps)) * batchSize);
    const pairs = sample.map(([first, second]) => ({ first, second, score: 0.5 }));
    // This is the order in which `fit` takes them.
    const ordered = createRandom(deriveSeed(Number(options.seed), 'order', 1)).shuffle([...pairs]);
    for (const [runner, frozen] of [
      ['sentence-transformers', 'none'],
      ['tfjs-node', 'none'],
      ['simd', 'none'],
      ['sentence-transformers', '3'],
      ['tfjs-node', '3'],
    ]) {
      const shared = [
        '--model',
        model,
        '--threads',
        options.threads,
        '--batch-size',
        `${batchSize}`,
        '--frozen',
        frozen,
      ];
      const figures =
        runner === 'sentence-transformers'
          ? runPeer(options.python, [
              script.replace(/ts$/, 'py'),
              ...shared,
              '--pairs',
              save('ordered.json', ordered),
            ])
          : runPeer(process.execPath, [
              ...[...process.execArgv, script, ...shared, '--backend', runner, '--seed', options.seed],
              ...['--pairs', save('pairs.json', pairs)],
            ]);
      print({ workload, batchSize, runner, frozen, ...figures });
    }
  }
}

if (options.pairs) {
  await timeKbqa(options.pairs);
} else {
  const folder = mkdtempSync(join(tmpdir(), 'kbqa-encoder-'));
  await compare(folder).finally(() => rmSync(folder, { recursive: true }));
}
