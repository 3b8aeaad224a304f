import { appendFileSync } from 'node:fs';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MANIFEST_FILE } from '@kbqa/answerer/node';
import { KbIndex } from '@kbqa/kb-index';
import { createServer } from '@kbqa/server';
import { TableModel, trainTableModel } from '@kbqa/table-qa';
import { randomCheckpoint } from '@kbqa/text-encoder';
import { writeCheckpoint } from '@kbqa/text-encoder/node';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { CAMERA_FILE } from '../../manual-qa/test/camera.js';
import { adapt, manual, open } from '../src/index.js';

const root = await mkdtemp(join(tmpdir(), 'kbqa-manual-'));
afterAll(() => rm(root, { recursive: true }));

const SEARCH_ONLY = { reader: false, generator: false };
const closing = (model) => (onTestFinished(() => model.close()), model);

describe('with the default checkpoints', () => {
  const out = join(root, 'camera');
  let model;
  beforeAll(async () => {
    await (await manual(CAMERA_FILE, { out })).close();
    model = await open(out);
    return () => model.close();
  });

  it.each([
    [
      'how do I reset it?',
      { type: 'list', items: { length: 3 }, warnings: ['Caution: This erases all settings.'] },
    ],
    ['I forgot my PIN, what do I do?', { type: 'list', cited: [0, 1] }],
    ["what's in the box?", { type: 'list', ordered: false, items: { length: 4 } }],
    ['how much does the C2 Pro weigh?', { type: 'factoid', text: '415 g' }],
    ['how long is the warranty?', { type: 'factoid', text: 'two years' }],
    [
      'can I clean the lens with alcohol?',
      { type: 'confirmation', text: 'No. Do not use alcohol or solvents.' },
    ],
    ['is the strap washable?', { type: 'confirmation', text: 'Yes. The wrist strap is machine washable.' }],
    ['what does error E2 mean?', { text: 'Code: E2; Meaning: Lens is blocked; Remedy: Remove the lens cap' }],
    ['what does the Fn button do?', { status: 'ambiguous', rivals: { length: 3 } }],
    ['how do I get dust off the lens?', { text: expect.stringMatching(/^Wipe the lens/) }],
    ['does it have GPS?', { status: 'declined' }],
    ['how many megapixels does the camera have?', { status: 'declined' }],
    ['which model is the lightest?', { status: 'declined' }],
  ])('takes "%s"', async (question, expected) => {
    const { items, rivals, ...answer } = await model.ask(question);
    const counted = { items: { length: items.length }, rivals: { length: rivals.length } };
    expect({ ...answer, ...counted }).toMatchObject({ status: 'answered', ...expected });
  });

  it('gives the same answer over HTTP', async () => {
    const payload = { question: 'how do I change the battery and how long is the warranty?' };
    const response = await closing(createServer(model)).inject({ method: 'POST', url: '/ask', payload });
    expect(response.json()).toEqual(await model.ask(payload.question));
  });

  it('embeds only what changed, and names a file that it cannot read', async () => {
    const [file, broken] = [join(root, 'camera.md'), join(root, 'broken.pdf')];
    await writeFile(file, (await readFile(CAMERA_FILE, 'utf8')).replace('two years', 'three years'));
    await writeFile(broken, '%PDF-1.7 cut short');
    const { report } = closing(await manual([file, broken], { out, ...SEARCH_ONLY }));
    expect(report).toMatchObject({ embedded: 1, skipped: [{ file: broken }] });
  });
});

it.each([false, true])('finds a part by its other name, with K-BERT: %s', async (kBert) => {
  const kb = KbIndex.from(
    [['p1', 'part of', 'camera']],
    [
      ['p1', 'wrist strap'],
      ['p1', 'zorb'],
    ],
  );
  const out = join(root, `kb-${kBert}`);
  await (await manual(CAMERA_FILE, { out, kb, kBert, ...SEARCH_ONLY })).close();
  const answer = await closing(await open(out)).ask('how do I wash the zorb?');
  expect(answer.text).toContain('The wrist strap is machine washable.');

  // Indexing again keeps the facts and the checkpoints, until it is told otherwise.
  expect(await closing(await manual(CAMERA_FILE, { out })).ask(answer.question)).toEqual(answer);
  const plain = closing(await manual(CAMERA_FILE, { out, kb: false }));
  expect((await plain.ask('what about the zorb?')).status).toBe('declined');
});

it('does not save over a model that was saved while it was indexing', async () => {
  const out = join(root, 'contested');
  const first = closing(await manual(CAMERA_FILE, { out, ...SEARCH_ONLY }));
  const manifest = join(out, MANIFEST_FILE);
  const onProgress = ({ stage }) => stage === 'Calibrating' && appendFileSync(manifest, ' ');
  const questions = [{ question: 'how long is the warranty?', relevant: ['Warranty'], answers: [] }];
  await expect(manual(CAMERA_FILE, { out, questions, onProgress })).rejects.toThrow(/Another command/);
  expect(closing(await open(out)).report.labelled).toBe(first.report.labelled);
});

it('hands a question about a table to the table model', async () => {
  const table = {
    header: ['Model', 'Weight'],
    rows: [
      ['Ant', '2 g'],
      ['Bee', '5 g'],
      ['Cow', '9 g'],
    ],
  };
  const question = 'which model has the highest weight?';
  const tapas = closingTable(await TableModel.open(await randomCheckpoint([`${question} ant bee cow g`])));
  await trainTableModel(tapas, [{ question, table, answers: ['Cow'] }], {
    epochs: 60,
    rate: 3e-3,
    newRate: 1e-2,
  });
  const [tableModel, file] = [join(root, 'tapas'), join(root, 'weights.md')];
  await writeCheckpoint(tableModel, tapas.toFiles());
  await writeFile(
    file,
    ['# Weights', ...[table.header, ['-', '-'], ...table.rows].map((row) => `| ${row.join(' | ')} |`)].join(
      '\n',
    ),
  );
  const answer = await closing(await manual(file, { tableModel, ...SEARCH_ONLY })).ask(question);
  expect(answer).toMatchObject({ type: 'factoid', text: 'Cow', evidence: 'Model: Cow; Weight: 9 g' });
});

function closingTable(model) {
  onTestFinished(() => model.dispose());
  return model;
}

it('keeps a tuned encoder only if it helps, also when indexing again, and spends the labels that tuned it', async () => {
  const parts = ['lid', 'tank', 'cord', 'fuse', 'lamp', 'dial', 'pump', 'hose', 'belt', 'door'];
  const pairs = parts.flatMap((part, at) => parts.slice(at + 1).map((other) => [part, other]));
  const text = pairs
    .map(([a, b]) => `# Joining the ${a} and ${b}\nYou can join the ${a} to the ${b}.`)
    .join('\n');
  const labelsOf = (verbs) =>
    pairs.flatMap(([a, b]) =>
      verbs.map((verb) => ({
        question: `${verb} ${b} ${a}?`,
        relevant: [`Joining the ${a} and ${b}`],
        answers: [],
      })),
    );
  const [file, encoder, out] = ['parts.md', 'bert', 'parts'].map((name) => join(root, name));
  await writeFile(file, text);
  await writeCheckpoint(encoder, await randomCheckpoint([text, 'fit link tie']));
  const options = { out, reranker: false, ...SEARCH_ONLY, questions: labelsOf(['fit', 'tie']) };
  await (await manual(file, { ...options, encoder })).close();
  const manifest = () => readFile(join(out, 'kbqa.manifest.json'), 'utf8');
  const before = await manifest();

  const tuning = { questions: labelsOf(['fit', 'link']), coCondenser: false };
  expect((await adapt(out, { ...tuning, epochs: 1, rate: 1e-12 })).kept).toBe(false);
  expect(await manifest()).toBe(before);

  const report = await adapt(out, { ...tuning, epochs: 10, rate: 3e-3 });
  expect(report).toMatchObject({ kept: true, labelled: true, spent: 45 });
  expect(report.after.dense).toBeGreaterThan(report.before.dense);
  expect(closing(await manual(file, options)).report).toMatchObject({ embedded: 0, labelled: 45 });
  expect(await manifest()).toContain('encoder.model.safetensors');
});
