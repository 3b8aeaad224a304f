import { once } from 'node:events';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { InputError } from '@kbqa/kb-index';
import { describe, expect, it, vi } from 'vitest';
import { atlas } from '../test/atlas.js';
import { gate, gatedAtlas, start } from '../test/start.js';
import { answerSchema } from './answer-schema.js';
import { createServer, LIMITS } from './index.js';

const PERU = { question: 'capital of peru' };
const WRITER = { authorization: 'Bearer secret' };

describe('asking', () => {
  it("gives the library's answers, alone and in a batch, as its schema describes them", async () => {
    const { send } = start();
    const questions = ['capital of peru', 'capital of georgia', 'capital of chad', ''];
    const expected = await atlas.askMany(questions);
    expect(expected.map(({ status }) => status)).toEqual(['answered', 'ambiguous', 'declined', 'declined']);
    expect((await send('/ask', PERU)).json()).toEqual(expected[0]);
    expect((await send('/batch', { questions })).json()).toEqual({ answers: expected });
    expect(expected.map((answer) => answerSchema.parse(answer))).toEqual(expected);
  });

  it('passes every option on, and takes a reading and a previous answer just as it gave them', async () => {
    const askMany = vi.fn(atlas.askMany);
    const { send } = start({}, { ...atlas, askMany });
    const question = 'capital of georgia';
    const previous = (await send('/ask', { question })).json();
    const plain = { maxError: 0.05, page: { offset: 0, limit: 5 }, allowedPredicates: ['capital'] };
    const settled = await send('/ask', { question, reading: previous.readings[1], previous, ...plain });
    expect(settled.json().readings).toMatchObject([{ answers: [{ name: 'Atlanta' }] }]);
    expect(askMany.mock.lastCall[1]).toMatchObject({
      ...plain,
      previous: { question, doubt: 'ambiguous-entity' },
    });
  });

  it("holds requests that name no error rate to the server's", async () => {
    const { send } = start({ maxError: 0.05 });
    expect((await send('/ask', PERU)).json().reason).toMatch(/0.85, is below 0.90/);
    expect((await send('/about')).json()).toMatchObject({ defaultThreshold: 0.9, examples: [] });
    expect(() => createServer(atlas, { maxError: 0.01 })).toThrow(/cannot be certified/);
  });

  it('serves a bare answerer, and never pretends that it certifies', async () => {
    const { send } = start({ token: 'secret' }, { ask: atlas.ask, askMany: atlas.askMany });
    expect((await send('/ask', PERU)).json().status).toBe('answered');
    expect((await send('/ask', { ...PERU, maxError: 0.05 })).statusCode).toBe(422);
    expect((await send('/names?q=p')).json()).toEqual({ names: [] });
    expect((await send('/about')).json()).toMatchObject({ errorRates: [], takesFeedback: false });
    expect((await send('/feedback', PERU, WRITER)).statusCode).toBe(404);
  });
});

it.each([
  ['a missing question', '/ask', {}, 400, /question/],
  ['a number for a question', '/ask', { question: 5 }, 400, /expected string/],
  ['a misspelt option', '/ask', { ...PERU, max_error: 0.05 }, 400, /max_error/],
  ['a misspelt label', '/feedback', { ...PERU, answer: 'Lima' }, 400, /"answer"/],
  ['an endless page', '/ask', { ...PERU, page: { limit: LIMITS.pageValues + 1 } }, 400, /limit/],
  ['too many names', `/names?q=p&limit=${LIMITS.names + 1}`, undefined, 400, /limit/],
  ['a rate that it cannot certify', '/ask', { ...PERU, maxError: 0.01 }, 422, /needs at least \d+ more/],
  ['a huge body', '/ask', { question: 'x'.repeat(LIMITS.bodyBytes) }, 413, /1048576 bytes/],
  ['a huge batch', '/batch', { questions: Array(LIMITS.batchQuestions + 1).fill('') }, 413, /1000 questions/],
  ['a body with no type', '/ask', JSON.stringify(PERU), 415, /Content-Type: application\/json/],
])('refuses %s, and says why', async (_, url, body, statusCode, message) => {
  const response = await start({ token: 'secret' }).send(url, body, WRITER);
  expect(response.statusCode).toBe(statusCode);
  expect(response.json()).toEqual({
    statusCode,
    error: expect.any(String),
    message: expect.stringMatching(message),
  });
});

it('tells the operator of a fault, and the client nothing of it', async () => {
  const onError = vi.fn();
  const { statusCode, body } = await start({ onError }).send('/ask', { question: 'crash' });
  expect([statusCode, body.includes('secret')]).toEqual([500, false]);
  expect(onError.mock.calls).toMatchObject([[{ message: '/secret/path is on fire' }]]);
});

it('suggests names, and describes the model', async () => {
  const { send } = start({ onFeedback: vi.fn() });
  expect((await send('/names?q=PERU')).json()).toEqual({ names: [{ id: 'peru', name: 'Perú' }] });
  expect((await send('/names?q=town&limit=3')).json().names).toHaveLength(3);
  expect((await send('/about')).json()).toMatchObject({
    facts: 125,
    predicates: [{ id: 'town' }, { id: 'capital' }],
    examples: ['what is the town of Perú?', 'what is the capital of nauru?'],
    errorRates: [{ maxError: 0.05, threshold: 0.9, coverage: 0.59 }],
    takesFeedback: true,
  });
});

describe('feedback', () => {
  it('is acknowledged only once it is kept, and only so much may wait', async () => {
    const saving = gate();
    const onFeedback = vi.fn(saving.pass);
    const { send } = start({ token: 'secret', onFeedback });
    const statuses = [];
    const sent = Array.from({ length: LIMITS.waitingCorrections + 1 }, async () =>
      statuses.push((await send('/feedback', { ...PERU, answers: ['Lima'] }, WRITER)).statusCode),
    );
    await Promise.race(sent);
    expect(statuses).toEqual([503]);
    saving.open();
    await Promise.all(sent);
    expect(new Set(statuses.slice(1))).toEqual(new Set([202]));
    expect(onFeedback).toHaveBeenLastCalledWith({ ...PERU, subject: '', path: [], answers: ['Lima'] });
  });

  it('is refused with the reason that it does not fit', async () => {
    const onFeedback = () => Promise.reject(new InputError('No such subject.'));
    const response = await start({ token: 'secret', onFeedback }).send('/feedback', PERU, WRITER);
    expect(response.json()).toMatchObject({ statusCode: 422, message: 'No such subject.' });
  });
});

describe('under load', () => {
  it('refuses at once past its queue, stays healthy, and recovers', async () => {
    const answering = gate();
    const { send } = start({ maxWaiting: 2 }, gatedAtlas(answering));
    const accepted = send('/batch', { questions: ['a', 'b'] });
    await answering.entered;
    expect(await send('/ask', PERU)).toMatchObject({ statusCode: 503, headers: { 'retry-after': '1' } });
    expect((await send('/health')).json()).toEqual({ status: 'ok' });
    answering.open();
    expect([(await accepted).statusCode, (await send('/ask', PERU)).statusCode]).toEqual([200, 200]);
  });

  it('batches clients that each open a connection of their own', async () => {
    const askMany = vi.fn(atlas.askMany);
    const { app } = start({}, { ...atlas, askMany });
    await app.listen({ host: '127.0.0.1', port: 0 });
    const body = JSON.stringify(PERU);
    const head = `POST /ask HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json`;
    const replies = Array.from({ length: 40 }, () => {
      const socket = connect(app.server.address().port, '127.0.0.1');
      socket.write(`${head}\r\nContent-Length: ${body.length}\r\n\r\n${body}`);
      return text(socket);
    });
    for (const reply of await Promise.all(replies)) expect(reply).toContain('Lima');
    expect(askMany.mock.calls.length).toBeLessThan(10);
  });

  it('closes after the requests in flight, refusing new ones and not waiting for idle clients', async () => {
    const answering = gate();
    const { app } = start({}, gatedAtlas(answering));
    const address = await app.listen({ host: '127.0.0.1', port: 0 });
    const idleClosed = once(connect(app.server.address().port, '127.0.0.1').resume(), 'close');
    const headers = { 'content-type': 'application/json' };
    const inFlight = fetch(`${address}/ask`, { method: 'POST', headers, body: JSON.stringify(PERU) });
    await answering.entered;
    const closed = app.close();
    expect((await fetch(`${address}/health`)).status).toBe(503);
    answering.open();
    expect((await (await inFlight).json()).answers).toMatchObject([{ name: 'Lima' }]);
    await Promise.all([closed, idleClosed]);
  });
});

it('counts verdicts and routes, with nothing that a client typed', async () => {
  const { send } = start();
  await send('/batch', { questions: ['capital of peru', 'capital of peru', 'private'] });
  await Promise.all(['/names?q=private', '/private', '/docs/static/private'].map((url) => send(url)));
  const { body } = await send('/metrics');
  expect(body).toContain('kbqa_answers_total{status="answered",doubt="none"} 2');
  expect(body).toContain('kbqa_http_request_duration_seconds_count{route="/names",status="200"} 1');
  expect(body).not.toMatch(/private|peru/i);
});

it('describes every route, on a page that may load nothing from elsewhere', async () => {
  const { send } = start();
  const { paths } = (await send('/docs/json')).json();
  expect(Object.keys(paths).sort().join(' ')).toBe('/about /ask /batch /feedback /health /metrics /names');
  const { properties } = paths['/ask'].post.responses[200].content['application/json'].schema;
  expect(Object.keys(properties).sort()).toEqual(Object.keys(await atlas.ask('')).sort());

  const page = await send('/docs');
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'self';/);
  const assets = [...page.body.matchAll(/(?:src|href)="(.+?)"/g)].map(
    ([, url]) => new URL(url, 'http://localhost/docs'),
  );
  expect(assets.length).toBeGreaterThan(2);
  for (const { host, pathname } of assets)
    expect([host, (await send(pathname)).statusCode]).toEqual(['localhost', 200]);
});
