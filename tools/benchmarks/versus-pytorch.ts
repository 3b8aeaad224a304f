// Times kbqa beside a PyTorch implementation of the paper, one after the other, and prints a line of JSON for each.
// Usage: versus-pytorch.ts --data DIR [--python PATH] [--peer FILE]... [--peer-epochs N] [--threads N] [--paper MODEL]
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readFolder, writeFolder } from '@kbqa/answerer/node';
import type { Evaluation } from '@kbqa/eval-harness';
import { findSplit } from '@kbqa/eval-harness/node';
import { readSplit, timeAsking } from './asking.js';
import { kbqa, print, quantile } from './command.js';
import { runPeer } from './python-peer.js';

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    python: { type: 'string', default: 'python3' },
    peer: {
      type: 'string',
      multiple: true,
      default: [fileURLToPath(new URL('reference.py', import.meta.url))],
    },
    'peer-epochs': { type: 'string', default: '5' },
    threads: { type: 'string', default: '2' },
    paper: { type: 'string' },
  },
});
const { data, python, paper } = options;
if (!data) throw new Error('Give a data set folder with --data.');
const threads = Number(options.threads);

// This goes first, since a process that has held models takes longer to start another.
const helps = Array.from({ length: 9 }, () => kbqa(['--help']).seconds);
print({ helpSeconds: quantile(helps, 0.5) });

for (const peer of options.peer) {
  const flags = ['--threads', String(threads), '--epochs', options['peer-epochs']];
  print({ system: peer, threads, ...runPeer(python, [peer, data, ...flags]) });
}

const texts = async (split: 'valid' | 'test') =>
  (await readSplit(data, split)).map(({ question }) => question);
const [valid, test] = [await texts('valid'), await texts('test')];
const accuracyOn = (model: string, split: 'valid' | 'test') =>
  (JSON.parse(kbqa(['eval', model, findSplit(data, split) ?? '', '--json']).output) as Evaluation).accuracy;

/** The paper's preset is several times slower, so it gets only the first of the questions. */
const QUESTIONS_FOR_PAPER = 5000;

async function measureAsking(system: string, model: string, training: object, most?: number): Promise<void> {
  const [warmUp, questions] = [valid.slice(0, most), test.slice(0, most)];
  const piped = kbqa(['ask', model, '--json', '--threads', threads], `${questions.join('\n')}\n`);
  const cold = questions
    .slice(0, 9)
    .map((question) => kbqa(['ask', model, '--threads', threads, '--', question]));
  print({
    ...{ system, threads, ...training },
    ...(await timeAsking(model, threads, warmUp, questions)),
    commandQuestionsPerSecond: questions.length / piped.seconds,
    commandPeakMB: piped.peakMB,
    coldSeconds: quantile(
      cold.map(({ seconds }) => seconds),
      0.5,
    ),
    coldPeakMB: Math.max(...cold.map(({ peakMB }) => peakMB)),
  });
}

/** A copy of a model that never stops sampling early. */
async function copyDrawingAllSamples(model: string, copy: string): Promise<string> {
  cpSync(model, copy, { recursive: true });
  const { kind, files } = await readFolder(copy);
  const description = JSON.parse(new TextDecoder().decode(files['model.json'])) as {
    settings: { settledDoubt: number };
  };
  description.settings.settledDoubt = 0;
  await writeFolder(copy, {
    kind,
    files: { ...files, 'model.json': new TextEncoder().encode(JSON.stringify(description)) },
  });
  return copy;
}

const folder = mkdtempSync(join(tmpdir(), 'kbqa-speed-'));
try {
  const [brief, model] = [join(folder, 'brief'), join(folder, 'model')];
  const oneEpoch = kbqa(['train', data, '--out', brief, '--threads', threads, '--epochs', 1]);
  print({
    system: 'kbqa, one epoch',
    threads,
    trainSeconds: oneEpoch.seconds,
    validAccuracy: accuracyOn(brief, 'valid'),
  });

  const { seconds: trainSeconds, peakMB: trainPeakMB } = kbqa([
    'train',
    data,
    '--out',
    model,
    '--threads',
    threads,
  ]);
  await measureAsking('kbqa', model, { trainSeconds, trainPeakMB, accuracy: accuracyOn(model, 'test') });
  await measureAsking('kbqa, always 20 samples', await copyDrawingAllSamples(model, join(folder, 'all')), {});
  if (paper) await measureAsking('kbqa --preset paper', paper, {}, QUESTIONS_FOR_PAPER);
} finally {
  rmSync(folder, { recursive: true });
}
