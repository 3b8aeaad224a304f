import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startOxigraph } from './oxigraph-server.js';
import { skipVirtuoso, startVirtuoso } from './virtuoso-server.js';

const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx'));
const command = [
  `--import=${tsx}`,
  '--conditions=@kbqa/source',
  join(import.meta.dirname, '../../kbqa/bin/kbqa.js'),
];

const EX = 'http://example.org/';
const LABEL = '<http://www.w3.org/2000/01/rdf-schema#label>';
const SUPPLIERS = ['Norvik Foods', 'Halden Traders', 'Osprey Imports'];
const products = ['Bra', 'Cho', 'Dwi', 'Flo', 'Gru', 'Kli']
  .flatMap((start) => ['mbex', 'ndor', 'lvik', 'xtan', 'rpol'].map((end) => start + end))
  .map((name, at) => ({ id: `${EX}p${at}`, name, supplier: at % 3, price: 100 + at }));
const SHOP = [
  ...SUPPLIERS.map((name, at) => `<${EX}s${at}> a <${EX}Company> ; ${LABEL} "${name}"@en .`),
  ...products.map(
    ({ id, name, supplier, price }) =>
      `<${id}> a <${EX}Product> ; ${LABEL} "${name}"@en ; <${EX}supplier> <${EX}s${supplier}> ; <${EX}price> ${price} .`,
  ),
].join('\n');
const labelled = (some) =>
  some.flatMap(({ id, name, supplier, price }) => [
    [id, `${EX}supplier`, `${EX}s${supplier}`, `who supplies ${name}?`],
    [id, `${EX}price`, String(price), `what is the price of ${name}?`],
  ]);
const heldOut = labelled(products.slice(20));

let folder;
beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'kbqa-endpoint-'));
  const write = (name, rows) =>
    writeFile(join(folder, name), rows.map((row) => `${row.join('\t')}\n`).join(''));
  await write('train.tsv', labelled(products.slice(0, 20)));
  await write('held-out.tsv', heldOut);
  return () => rm(folder, { recursive: true });
});

async function kbqa(args, { input = '', env } = {}) {
  const child = spawn(process.execPath, [...command, ...args], {
    cwd: folder,
    env: { ...process.env, ...env },
  });
  child.stdin.end(input);
  const [stdout, stderr, [code]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { stdout, stderr, code };
}

const train = (url, out) =>
  kbqa(['train', url, '--out', out, '--questions', 'train.tsv', '--epochs', '3', '--threads', '1']);

async function ask(model, questions, env) {
  const { stdout, stderr, code } = await kbqa(['ask', model, '--json', '--threads', '1'], {
    input: questions.join('\n'),
    env,
  });
  expect(code, stderr).toBe(0);
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

async function expectRightAnswers(model, env) {
  const answers = await ask(
    model,
    heldOut.map((row) => row[3]),
    env,
  );
  expect(answers.map(({ answers }) => answers.map(({ id }) => id))).toEqual(heldOut.map((row) => [row[2]]));
  expect(answers[0].answers[0].name).toBe('Osprey Imports');
}

describe('a model trained from Oxigraph behind a login', () => {
  const authorization = `Basic ${btoa('ann:s3cret')}`;
  let endpoint, env, training;
  beforeAll(async () => {
    endpoint = await startOxigraph(SHOP, { rowCap: 25 });
    endpoint.intercept = ({ request, response }) =>
      request.headers.authorization !== authorization && response.writeHead(401).end();
    env = { KBQA_SPARQL_USER: 'ann', KBQA_SPARQL_PASSWORD: 's3cret', KBQA_SPARQL_ORIGIN: endpoint.url };
    training = await train(endpoint.url.replace('//', '//ann:s3cret@'), 'oxigraph');
    expect(training.code, training.stderr).toBe(0);
  });
  afterAll(() => endpoint.stop());

  it('holds neither the facts nor the password', async () => {
    const names = await readdir(join(folder, 'oxigraph'));
    expect(names.filter((name) => name.includes('index'))).toEqual([]);
    const saved = await Promise.all(names.map((name) => readFile(join(folder, 'oxigraph', name), 'latin1')));
    expect(
      [...saved, training.stderr].some((text) => /s3cret/.test(text) || text.includes(authorization)),
    ).toBe(false);
  });

  it('gives the right answers', async () => {
    await expectRightAnswers('oxigraph', env);
    const { stdout } = await kbqa(['eval', 'oxigraph', 'held-out.tsv', '--json'], { env });
    expect(JSON.parse(stdout)).toMatchObject({ questions: 20, accuracy: 1 });
  });

  it("gives SPARQL that returns exactly each reading's answers", async () => {
    const questions = [
      'who supplies Brambex?',
      'which products have the supplier Norvik Foods?',
      'how many products have the supplier Norvik Foods?',
      'is Halden Traders the supplier of Brambex?',
      'tell me about Chondor',
    ];
    const readings = (await ask('oxigraph', questions, env)).flatMap(({ readings }) => readings);
    expect(new Set(readings.map(({ kind }) => kind))).toEqual(
      new Set(['values', 'count', 'boolean', 'description']),
    );
    for (const { sparql, answers } of readings) {
      const result = endpoint.store.query(sparql);
      const returned = Array.isArray(result)
        ? result.map((row) => [...row.values()][0].value)
        : [String(result)];
      expect(returned.sort(), sparql).toEqual(answers.map(({ id }) => id).sort());
    }
  });

  it('gives an error, and no verdict, when the store refuses', async () => {
    const result = await kbqa(['ask', 'oxigraph', 'who supplies Brambex?']);
    expect(result).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('refused access') });
  });

  it('sends no credentials to a store that only the model names', async () => {
    endpoint.requests.length = 0;
    const { stderr } = await kbqa(['ask', 'oxigraph', 'who supplies Brambex?'], {
      env: { ...env, KBQA_SPARQL_ORIGIN: '' },
    });
    expect(stderr).toContain('set KBQA_SPARQL_ORIGIN');
    expect(endpoint.requests).toEqual([]);
  });
});

it.skipIf(skipVirtuoso)(
  'gives the right answers with a model trained from Virtuoso',
  async ({ onTestFinished }) => {
    const endpoint = await startVirtuoso(SHOP, { rowCap: 25 });
    onTestFinished(endpoint.stop);
    const { code, stderr } = await train(endpoint.url, 'virtuoso');
    expect(code, stderr).toBe(0);
    await expectRightAnswers('virtuoso');
  },
  120_000,
);
