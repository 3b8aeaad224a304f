// Measures the readers with the passage given, and prints a line of JSON for each set.
// Usage: reading.ts --data DIR [--python PATH] [--limit N] [--reader NAME] [--generator NAME] [--threads N] [SET...]
// The sets are xquad-en, boolq, arc-easy, openbookqa and squad2. With --python, transformers reads xquad-en too.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { fetchCheckpoint, loadSpanReader, loadTextToText } from '@kbqa/checkpoints';
import { exactMatch, tokenF1 } from '@kbqa/eval-harness';
import { UnifiedQa } from '@kbqa/manual-qa';
import { createRandom } from '@kbqa/training';
import { binomialInterval } from '@kbqa/uncertainty-metrics';
import { print } from './command.js';
import { runPeer } from './python-peer.js';
import { readLines, readRetrievalSet } from './text-sets.js';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    data: { type: 'string' },
    python: { type: 'string' },
    limit: { type: 'string', default: 'Infinity' },
    reader: { type: 'string', default: 'distilbert/distilbert-base-cased-distilled-squad' },
    generator: { type: 'string', default: 'google/flan-t5-base' },
    threads: { type: 'string', default: '1' },
  },
});
if (!options.data) throw new Error('Give the folder that holds text/ with --data.');
const text = join(options.data, 'text');
const threads = Number(options.threads);

const sample = <Row>(rows: Row[]): Row[] => createRandom(1).shuffle(rows).slice(0, Number(options.limit));

/** Leaves out the questions that the instructions were chosen on: one in each `step`, and 150 at most. */
const heldOut = <Row>(rows: Row[], step = 10): Row[] =>
  rows.filter((_, at) => at % step !== 0 || at >= 150 * step);

const percent = (values: number[]): number =>
  (100 * values.reduce((sum, value) => sum + value, 0)) / values.length;

async function timed<Row, Result>(rows: Row[], run: (row: Row) => Promise<Result>) {
  const start = process.cpuUsage();
  const results: Result[] = [];
  for (const row of rows) results.push(await run(row));
  const { user, system } = process.cpuUsage(start);
  const peakMB = (process.resourceUsage().maxRSS * 1024) / 1e6;
  return { results, cost: { cpuMsEach: (user + system) / 1000 / rows.length, peakMB } };
}

function accuracyOf(results: boolean[]) {
  const right = results.filter(Boolean).length;
  return {
    questions: results.length,
    accuracy: right / results.length,
    interval: binomialInterval(right, results.length),
  };
}

/** SQuAD's measures. The right answer to an unanswerable question is the empty text. */
function overlapOf(results: { given: string; answers: string[] }[]) {
  const mean = (measure: typeof tokenF1): number =>
    percent(
      results.map(({ given, answers }) =>
        Math.max(...(answers.length > 0 ? answers : ['']).map((answer) => measure(given, answer))),
      ),
    );
  return { questions: results.length, exactMatch: mean(exactMatch), f1: mean(tokenF1) };
}

function readSquad(name: string) {
  const { corpus, questions } = readRetrievalSet(join(text, 'squad', name));
  const paragraphs = new Map(corpus.map(({ id, text }) => [id, text]));
  return questions.map(({ question, answers, relevant }) => ({
    question,
    answers,
    context: paragraphs.get(relevant[0])!,
  }));
}

async function xquad(set: string): Promise<void> {
  const rows = sample(readSquad(set));
  const reader = await loadSpanReader(options.reader, { threads });
  const { results, cost } = await timed(rows, async ({ question, context, answers }) => ({
    given: (await reader.read(question, context))?.text ?? '',
    answers,
  }));
  await reader.dispose();
  print({ set, system: 'kbqa', ...overlapOf(results), ...cost });
  if (!options.python) return;

  const folder = mkdtempSync(join(tmpdir(), 'kbqa-reading-'));
  try {
    const job = join(folder, 'job.json');
    writeFileSync(job, JSON.stringify({ checkpoint: await fetchCheckpoint(options.reader), threads, rows }));
    const script = fileURLToPath(new URL('reading.py', import.meta.url));
    const { spans, ...rest } = runPeer(options.python, [script, job]) as { spans: string[] };
    print({ set, ...rest, ...overlapOf(rows.map(({ answers }, at) => ({ given: spans[at], answers }))) });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

let generator: UnifiedQa | undefined;
const unifiedQa = async () =>
  (generator ??= new UnifiedQa(await loadTextToText(options.generator, { threads })));

async function boolq(set: string): Promise<void> {
  const rows = readLines<{ question: string; title: string; passage: string; answer: boolean }>(
    join(text, 'boolq/dev.jsonl.gz'),
  );
  const qa = await unifiedQa();
  const { results, cost } = await timed(
    sample(heldOut(rows)),
    async ({ question, title, passage, answer }) => {
      const yes = await qa.confirm(question, `(${title}) ${passage}`);
      return yes >= 0.5 === answer;
    },
  );
  print({ set, ...accuracyOf(results), ...cost });
}

async function multipleChoice(set: string): Promise<void> {
  const rows = readLines<{ question: string; choices: string[]; label: number }>(
    join(text, `multiple-choice/${set}-test.jsonl.gz`),
  );
  const qa = await unifiedQa();
  const { results, cost } = await timed(sample(heldOut(rows)), async ({ question, choices, label }) => {
    const shares = await qa.choose(question, choices);
    return shares.indexOf(Math.max(...shares)) === label;
  });
  print({ set, ...accuracyOf(results), ...cost });
}

/** As in the product, generated text that the paragraph does not support counts as no answer. */
async function squad2(set: string): Promise<void> {
  const qa = await unifiedQa();
  const rows = sample(heldOut(readSquad('squad2-dev-half'), 80));
  const { results, cost } = await timed(rows, async ({ question, context, answers }) => {
    const { text, supported } = await qa.answer(question, context);
    return { given: supported ? text : '', written: text, answers };
  });
  const answerable = results.filter(({ answers }) => answers.length > 0);
  const withheld = results.filter(
    ({ given, written }) => !given && !/^(unanswerable|.?no answer.?)$/i.test(written),
  );
  print({
    set,
    ...overlapOf(results),
    withAnswers: overlapOf(answerable),
    withoutAnswers: overlapOf(results.filter(({ answers }) => answers.length === 0)),
    withheld: overlapOf(withheld.map(({ written, answers }) => ({ given: written, answers }))),
    ...cost,
  });
}

const SETS: Record<string, (set: string) => Promise<void>> = {
  'xquad-en': xquad,
  boolq,
  'arc-easy': multipleChoice,
  openbookqa: multipleChoice,
  squad2,
};
const unknown = positionals.find((set) => !Object.hasOwn(SETS, set));
if (unknown) throw new Error(`There is no set "${unknown}". Choose among ${Object.keys(SETS).join(', ')}.`);
for (const set of positionals.length > 0 ? positionals : Object.keys(SETS)) await SETS[set](set);
