import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cp, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { readFolder } from '@kbqa/answerer/node';
import { recipeOf } from '@kbqa/pipeline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { beforeAll, expect, it, onTestFinished } from 'vitest';
import { readPending } from '../src/corrections.js';
import { open, train } from '../src/index.js';
import { facts, products, quickTraining } from './tiny-shop.js';

const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx'));
const command = (...args) => [
  ...[`--import=${tsx}`, '--conditions=@kbqa/source', join(import.meta.dirname, '../bin/kbqa.js')],
  ...[...args, '--threads', '1'],
];
const PRICE = { question: 'what is the price of Brambex?' };

let root;
beforeAll(async () => {
  root = await mkdtemp(join(tmpdir(), 'kbqa-serve-'));
  await writeFile(join(root, 'facts.tsv'), facts.map((fact) => `${fact.join('\t')}\n`).join(''));
  (await train(join(root, 'facts.tsv'), { ...quickTraining(), out: join(root, 'shop') })).close();
  return () => rm(root, { recursive: true });
});

async function copyOfShop(name, price) {
  const model = await open(join(root, 'shop'), { threads: 1 });
  if (price)
    await model.change({ remove: [['Brambex', 'price', '100']], add: [['Brambex', 'price', price]] });
  await model.save(join(root, name));
  model.close();
  return join(root, name);
}

async function serve(folder, KBQA_TOKEN = '') {
  const child = spawn(process.execPath, command('serve', folder, '--port', '0'), {
    env: { ...process.env, KBQA_TOKEN },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const says = (pattern) => expect.poll(() => log, { timeout: 50_000 }).toMatch(pattern);
  await says(/described at/);
  const [, address, token = KBQA_TOKEN] = /(http:\/\/127\.0\.0\.1:\d+)\/(?:#token=(\S+))?/.exec(log);
  const headers = { 'content-type': 'application/json', authorization: `Bearer ${token}` };
  const post = (path, body) => fetch(address + path, { method: 'POST', headers, body: JSON.stringify(body) });
  return { child, address, headers, post, says, log: () => log, exited: once(child, 'exit') };
}

it('swaps in new models under load, outlasts a damaged one, and ends gracefully', async () => {
  const folder = await copyOfShop('live');
  const server = await serve(folder, 'given-token');
  const price = async () => (await (await server.post('/ask', PRICE)).json()).answers[0].name;
  let isAsking = true;
  const clients = Array.from({ length: 4 }, async () => {
    const seen = new Set();
    while (isAsking) seen.add(await price());
    return [...seen.add(await price())].join();
  });
  await price();
  await copyOfShop('live', '7');
  await server.says(/Now serving the new model/);
  isAsking = false;
  expect(await Promise.all(clients)).toEqual(Array(4).fill('100,7'));

  // A copy by hand, whose manifest arrives before its files.
  const next = await copyOfShop('next', '8');
  await cp(join(next, 'kbqa.manifest.json'), join(folder, 'kbqa.manifest.json'));
  await server.says(/Still serving the old model.*is missing/);
  expect(await price()).toBe('7');
  for (const name of await readdir(next)) {
    if (!name.includes('manifest')) await writeFile(join(folder, name), await readFile(join(next, name)));
  }
  await server.says(/(Now serving.*){2}/s);

  const unfinished = request(`${server.address}/ask`, {
    method: 'POST',
    headers: { ...server.headers, expect: '100-continue' },
  });
  await once(unfinished, 'continue');
  server.child.kill('SIGTERM');
  await expect
    .poll(async () => (await fetch(`${server.address}/health`)).status, { timeout: 5000 })
    .toBe(503);
  const [response] = await once(unfinished.end(JSON.stringify(PRICE)), 'response');
  expect((await json(response)).answers).toMatchObject([{ name: '8' }]);
  expect(await server.exited).toEqual([0, null]);
  expect(server.log()).not.toContain('given-token');
});

it('keeps acknowledged feedback through kill -9, for `kbqa teach` to learn', async () => {
  const folder = await copyOfShop('taught');
  const server = await serve(folder);
  expect((await server.post('/feedback', { ...PRICE, answers: ['Atlantis'] })).status).toBe(422);

  const acknowledged = [];
  await Promise.allSettled(
    products.map(async ({ name, price }) => {
      const question = `damage for ${name}?`;
      const { status } = await server.post('/feedback', { question, answers: [price] });
      if (status === 202 && acknowledged.push(question) === 8) server.child.kill('SIGKILL');
    }),
  );
  expect(await server.exited).toEqual([null, 'SIGKILL']);

  await promisify(execFile)(process.execPath, command('teach', folder));
  const learned = recipeOf((await readFolder(folder)).files).corrections;
  expect(learned.map(({ question }) => question)).toEqual(expect.arrayContaining(acknowledged));
  expect(new Set(learned.flatMap(({ path }) => path))).toEqual(new Set(['price']));
  expect(await readPending(folder)).toEqual([]);
});

it('refuses to reload a model that cannot certify the error rate in use', async () => {
  const model = await open(join(root, 'shop'), { threads: 1 });
  onTestFinished(() => model.close());
  await expect(model.reload(await copyOfShop('uncertified', '9'), { maxError: 0.05 })).rejects.toThrow(
    /cannot be certified/,
  );
  expect((await model.ask(PRICE.question)).answers).toMatchObject([{ name: '100' }]);
});

it("answers the MCP SDK's client over stdio, with nothing but protocol on stdout", async () => {
  const args = command('mcp', await copyOfShop('assistant'));
  const client = new Client({ name: 'test', version: '1' });
  const faults = [];
  client.onerror = (error) => faults.push(error);
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  await client.listTools();
  const call = async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text;

  expect(await call('ask', PRICE)).toMatch(/^ANSWERED.*"100"/s);
  expect(await call('ask', { question: 'hello there' })).toMatch(/^NO ANSWER \(no-entity\)/);
  expect(await call('search_names', { text: 'bram' })).toContain('"Brambex"');
  expect(await call('describe', {})).toMatch(/40 facts.*Example: "what is the/s);
  await copyOfShop('assistant', '7');
  await expect.poll(() => call('ask', PRICE), { timeout: 50_000 }).toContain('"7"');
  expect(faults).toEqual([]);
});
