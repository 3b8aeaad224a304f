import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, truncate, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { readFolder } from '@kbqa/answerer/node';
import { recipeOf } from '@kbqa/pipeline';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { open, train } from './index.js';

const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx'));
const command = [`--import=${tsx}`, '--conditions=@kbqa/source', join(import.meta.dirname, '../bin/kbqa.js')];

let folder;
const path = (...names) => join(folder, ...names);
const start = (...args) => spawn(process.execPath, [...command, ...args], { cwd: folder });

async function finish(child) {
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { stdout, stderr, code };
}

function kbqa(...args) {
  const child = start(...args);
  child.stdin.end();
  return finish(child);
}

/** Sixty products with invented names, and two more that share one. */
const products = ['Bra', 'Cho', 'Dwi', 'Flo', 'Gru', 'Kli', 'Plo', 'Sna', 'Tri', 'Vro']
  .flatMap((start) => ['mbex', 'ndor', 'lvik', 'xtan', 'rpol', 'zmut'].map((end) => start + end))
  .concat('Twinex', 'Twinex')
  .map((name, at) => ({ id: `p${at}`, name, supplier: `Depot ${'ABCDEFG'[at % 7]}x`, price: `${100 + at}` }));

const labelled = (some) =>
  some.flatMap(({ id, name, supplier, price }) => [
    [id, 'supplier', supplier, `who supplies ${name}?`],
    [id, 'price', price, `what is the price of ${name}?`],
  ]);

const writeRows = (file, rows) => writeFile(path(file), rows.map((row) => `${row.join('\t')}\n`).join(''));

const QUICK = { settings: { generate: false }, epochs: 1, threads: 1 };

let training;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'kbqa-cli-'));
  await mkdir(path('data'));
  await writeRows(
    'data/facts.tsv',
    labelled(products).map((row) => row.slice(0, 3)),
  );
  await writeRows(
    'data/names.tsv',
    products.map(({ id, name }) => [id, name]),
  );
  await writeRows('data/train.tsv', [
    ...labelled(products.slice(0, 20)),
    ['gone', 'price', '1', 'price of gone?'],
  ]);
  await writeRows('data/valid.tsv', labelled(products.slice(20, 50)));
  await writeFile(path('data/test.tsv'), Uint8Array.of(0xff, 0));
  await writeRows('held-out.tsv', labelled(products.slice(50, 60)));
  await writeFile(path('wordings.json'), '{\n  "price": [],\n}');
  training = await kbqa('train', 'data', '--out', 'model', '--threads', '1');
  return () => rm(folder, { recursive: true });
});

describe('train', () => {
  it("uses a data set's train and valid but not its test, and reports skipped rows on stderr", () => {
    expect(training).toMatchObject({ code: 0, stdout: '' });
    expect(training.stderr).toMatch(/Skipped 1 question: the subject is not in .*train\.tsv:41/);
    expect(training.stderr).toMatch(/Held out 60 labelled questions.*\nWith fewer than 400/);
    expect(training.stderr).toMatch(/Saved a model of 124 facts with 2 predicates in model/);
  });

  it('gives the same model from an index, through the library', async () => {
    expect(await kbqa('index', 'data', '--out', 'index')).toMatchObject({ code: 0, stdout: '' });
    expect(await kbqa('index', 'data', '--out', 'model')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('holds a model'),
    });
    await expect(open(path('index'))).rejects.toThrow('This is an index, not a model');
    const [questions, valid] = [path('data/train.tsv'), path('data/valid.tsv')];
    (await train(path('data'), { ...QUICK, out: path('quick') })).close();
    const model = await train(path('index'), { ...QUICK, questions, valid, out: path('again') });
    model.close();
    await expect(model.ask('who supplies Brambex?')).rejects.toThrow('closed');
    const weightsIn = async (name) => (await readdir(path(name))).find((file) => file.includes('weights'));
    expect(await weightsIn('again')).toMatch(await weightsIn('quick'));
  });

  it('leaves the previous model whole when it is killed, and resumes when run again', async () => {
    await cp(path('model'), path('killed'), { recursive: true });
    async function trainUntil(check) {
      const child = start(
        ...'train model --out killed --preset paper --questions data/train.tsv --epochs 100000 --threads 1'.split(
          ' ',
        ),
      );
      let log = '';
      child.stderr.on('data', (chunk) => (log += chunk));
      const exit = once(child, 'exit');
      await vi.waitFor(() => check(log), { timeout: 50_000 }).finally(() => child.kill('SIGKILL'));
      await exit;
    }
    await trainUntil((log) => expect(existsSync(path('killed/kbqa.checkpoint')), log).toBe(true));
    const model = await open(path('killed'));
    onTestFinished(() => model.close());
    expect((await model.ask('who supplies Brambex?')).answers).toMatchObject([{ name: 'Depot Ax' }]);
    await trainUntil((log) => expect(log).toMatch(/Resuming the interrupted run after epoch \d+/));
  }, 120_000);
});

describe('ask', () => {
  it('prints the answer, its confidence and its reading', async () => {
    const { code, stdout, stderr } = await kbqa('ask', 'model', 'who supplies vrondor?');
    expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
    expect(stdout).toMatch(/^ {2}Depot Gx +confidence 0\.[89]\d.*\n {2}Vrondor.* → supplier\n$/);
  });

  it('numbers rival readings, and settles on the one picked', async () => {
    const question = 'what is the price of twinex?';
    const [rivals, picked] = await Promise.all([
      kbqa('ask', 'model', question),
      kbqa('ask', 'model', question, '--reading', '2', '--json'),
    ]);
    const answer = JSON.parse(picked.stdout);
    expect(answer).toMatchObject({
      status: 'answered',
      answers: [{ name: expect.stringMatching(/16[01]/) }],
    });
    expect(rivals.stdout).toMatch(/1\. Twinex.*\n +2\. Twinex/);
  });

  it('answers each piped line before the next is sent, and ends quietly when its reader leaves', async () => {
    const child = start('ask', 'model', '--json');
    const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    for (const [question, status] of [
      ['what is the price of Brandor?', 'answered'],
      ['', 'declined'],
      ['\x1b[2J\x9b', 'declined'],
      ['why '.repeat(50_000), 'declined'],
    ]) {
      child.stdin.write(`${question}\r\n`);
      expect(JSON.parse((await answers.next()).value)).toMatchObject({ question, status });
    }
    await once(child.stdout.destroy(), 'close');
    child.stdin.write('who supplies Brandor?\n');
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  });

  it('keeps many piped questions in order', async () => {
    const questions = Array.from({ length: 600 }, (_, at) => `who supplies ${products[at % 60].name}?`);
    const child = start('ask', 'model', '--json');
    child.stdin.end(questions.join('\n'));
    const lines = (await finish(child)).stdout.trimEnd().split('\n');
    const subjects = lines.map((line) => JSON.parse(line).readings[0].subject.id);
    expect(subjects).toEqual(questions.map((_, at) => `p${at % 60}`));
  });
});

it('evaluates to JSON and to a page', async () => {
  const { code, stdout } = await kbqa('eval', 'model', 'held-out.tsv', '--json', '--report', 'report.html');
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ questions: 20, accuracy: 1 });
  expect(await readFile(path('report.html'), 'utf8')).toContain('model on held-out.tsv');
});

describe('facts', () => {
  it('makes a new entity answerable, reports the changes, and gives all of a long answer', async () => {
    await cp(path('model'), path('changed'), { recursive: true });
    const depots = Array.from({ length: 1200 }, (_, at) => `Yard ${at}`);
    await writeRows(
      'more.tsv',
      depots.map((depot) => ['p99', 'supplier', depot]),
    );
    await writeRows('fewer.tsv', [
      ['p0', 'price', '100'],
      ['p1', 'price', '5'],
    ]);
    await writeRows('more-names.tsv', [['p99', 'Zorblat']]);
    const { stderr } = await kbqa(
      ...'facts changed --add more.tsv --remove fewer.tsv --names more-names.tsv'.split(' '),
    );
    expect(stderr).toMatch(/Added 1,200 facts.*Removed 1 fact:\n {2}p0.*Did not find 1 fact:\n {2}p1/s);
    const { stdout } = await kbqa('ask', 'changed', 'who supplies zorblat?');
    expect(stdout.match(/Yard \d+/g).sort()).toEqual(depots.sort());
  });

  it('applies updates in order, survives one that fails, and answers the questions in flight', async () => {
    const model = await open(path('model'), { threads: 1 });
    const updates = await Promise.allSettled([
      model.replaceFacts(path('data')),
      model.change({ add: [['p0', '^price', '7']] }),
      model.change({ remove: [['p0', 'price', '100']], add: [['p0', 'price', '7']] }),
    ]);
    expect(updates.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
    const inFlight = model.ask('what is the price of Brambex?');
    model.close();
    expect((await inFlight).answers).toMatchObject([{ name: '7' }]);
  });
});

it('keeps corrections through a kill, a retraining and a training on other facts', async () => {
  const corrections = async () => recipeOf((await readFolder(path('taught'))).files).corrections;
  (await train(path('data'), { ...QUICK, out: path('taught') })).close();
  const log = [
    'who supplies Brambex?',
    JSON.stringify({ question: 'damage for Vrozmut?' }),
    'Damage for vrozmut',
    'hello',
  ];
  await writeFile(path('log.txt'), log.join('\n'));

  const child = start('teach', 'taught', 'log.txt', '--threads', '1');
  child.stdin.write('= 159\n');
  for await (const line of createInterface({ input: child.stderr }))
    if (line.startsWith('[2/2] hello')) break;
  child.kill('SIGKILL');
  await once(child, 'exit');

  await writeRows('answers.tsv', [['source of Brandor?', 'Depot Bx']]);
  const { stderr } = await kbqa('teach', 'taught', '--labels', 'answers.tsv', '--threads', '1');
  expect(stderr).toMatch(/Found 1 correction.*on 42 labelled/s);
  expect(await readdir(path('taught/kbqa.pending-corrections'))).toEqual([]);
  const taught = await corrections();
  expect(taught).toMatchObject([{ subject: 'p59', path: ['price'] }, { answers: ['Depot Bx'] }]);

  await writeRows(
    'few.tsv',
    labelled(products.slice(0, 20)).map((row) => row.slice(0, 3)),
  );
  const onNote = vi.fn();
  const options = { ...QUICK, names: path('data/names.tsv'), questions: path('data/train.tsv') };
  (await train(path('few.tsv'), { ...options, out: path('taught'), onNote })).close();
  expect(onNote).toHaveBeenCalledWith(expect.stringMatching(/Keeping 2 corrections/));
  expect(await corrections()).toEqual(taught);
});

describe('bad input', () => {
  it.each([
    ['train missing.csv --out new', 'missing.csv: There is no such file'],
    ['train data --out held-out.tsv', 'held-out.tsv: Cannot write'],
    ['train data --out new --epochs 1.5', 'whole number'],
    ['ask model --max-error 5', 'above 0 and below 1'],
    ['ask model --max-error 0.001', 'labelled questions'],
    ['eval model held-out.tsv --report held-out.tsv', 'must end in .html'],
  ])('gets one message from "%s"', async (args, message) => {
    const { code, stdout, stderr } = await kbqa(...args.split(' '));
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).toContain(message);
    expect(existsSync(path('new'))).toBe(false);
  });

  it.each([
    ['data', { questions: 'missing.tsv' }, 'missing.tsv: There is no such file'],
    ['data', { questions: 'data/valid.tsv' }, 'valid.tsv: The same questions cannot both'],
    ['data', { wordings: 'held-out.tsv' }, 'held-out.tsv:1: This is not valid JSON'],
    ['data', { wordings: 'wordings.json' }, 'wordings.json:3: This is not valid JSON'],
    ['data', { glove: 'held-out.tsv' }, 'held-out.tsv: The word vectors'],
    ['model', { names: 'data/names.tsv' }, 'indexed already'],
  ])('is refused when training on %s with %j', async (source, files, message) => {
    const options = Object.fromEntries(Object.entries(files).map(([name, file]) => [name, path(file)]));
    const refusal = { name: 'InputError', message: expect.stringContaining(message) };
    await expect(train(path(source), options)).rejects.toMatchObject(refusal);
  });

  it('names the damaged file of a model', async () => {
    await cp(path('model'), path('damaged'), { recursive: true });
    const weights = (await readdir(path('damaged'))).find((file) => file.includes('weights'));
    await truncate(path('damaged', weights), 100);
    const refusal = { code: 1, stderr: expect.stringContaining(`${weights}: This file is damaged`) };
    expect(await kbqa('ask', 'damaged', 'who supplies Brambex?')).toMatchObject(refusal);
  });
});

it('keeps a model that another command saved while this one trained', async () => {
  (await train(path('data'), { ...QUICK, seed: 2, out: path('rival') })).close();
  const onProgress = () => cpSync(path('rival'), path('contested'), { recursive: true });
  await expect(train(path('data'), { ...QUICK, out: path('contested'), onProgress })).rejects.toThrow(
    /Another command saved a model here/,
  );
  expect(await readFolder(path('contested'))).toEqual(await readFolder(path('rival')));
});
