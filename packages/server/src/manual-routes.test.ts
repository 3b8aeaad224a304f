import { request } from 'node:http';
import { expect, it } from 'vitest';
import { lamp } from '../test/lamp.js';
import { gate, start } from '../test/start.js';
import { manualAnswerSchema } from './manual-schema.js';

/** A manual that notes each call, and holds the first until it is let go. */
function heldLamp() {
  const [first, calls] = [gate(), []];
  async function askMany(questions, options) {
    if (calls.push(questions.join()) === 1) await first.pass();
    return lamp.askMany(questions, options);
  }
  return { first, calls, model: { ...lamp, askMany } };
}

const waiting = (send) =>
  expect.poll(async () => Number(/^kbqa_waiting_questions (\d+)/m.exec((await send('/metrics')).body)[1]), {
    interval: 5,
  });

it('answers as the model does, and settles an ambiguous question by its source', async () => {
  const { send } = start({}, lamp);
  const questions = ['reset and last', 'button', 'weather'];
  const { answers } = (await send('/batch', { questions })).json();
  expect(answers).toEqual(await lamp.askMany(questions));
  expect(manualAnswerSchema.array().parse(answers)).toEqual(answers);
  expect((await send('/ask', { question: 'button', source: 'night' })).json().text).toBe(
    'The button turns it off.',
  );
  expect((await send('/metrics')).body).toContain('{status="declined",doubt="not-in-manual"} 1');
});

it('holds a request that names no error rate to that of the server', async () => {
  const { send } = start({ maxError: 0.1 }, lamp);
  expect((await send('/ask', { question: 'reset' })).json().doubt).toBe('low-confidence');
});

it('describes its documents and its own API, and gives sections whole', async () => {
  const { send } = start({}, lamp);
  expect((await send('/about')).json()).toEqual({
    kind: 'manual',
    takesFeedback: false,
    ...(await lamp.overview()),
  });
  expect((await send('/sections?name=day')).json()).toEqual({ sections: lamp.sections('day') });
  const { paths } = (await send('/docs/json')).json();
  expect(Object.keys(paths)).toEqual(['/ask', '/batch', '/sections', '/about', '/health', '/metrics']);
  expect(JSON.stringify(paths['/ask'])).toContain('conflicting-sections');
  expect(JSON.stringify(paths)).not.toMatch(/\$ref|predicate/i);
});

it('keeps its sections behind the token where the server is exposed', async () => {
  const { send } = start({ token: 'secret', allowedHosts: ['kb.example.com'] }, lamp);
  expect((await send('/sections?name=day')).statusCode).toBe(401);
});

it.each([
  ['/names?q=a', undefined, 404, 'no names'],
  ['/feedback', { question: 'reset' }, 404, 'kbqa manual --questions'],
  ['/ask', { question: 'reset', allowedPredicates: [] }, 400, 'allowedPredicates'],
  ['/ask', { question: 'reset', source: 'gone' }, 422, 'no such source'],
  ['/ask', { question: 'reset', maxError: 0.001 }, 422, 'labelled'],
  ['/batch', { questions: Array(101).fill('reset') }, 413, 'at most 100'],
])('refuses %s, and says why (%#)', async (url, body, statusCode, cause) => {
  const reply = await start({}, lamp).send(url, body);
  expect(reply.json()).toMatchObject({ statusCode, message: expect.stringContaining(cause) });
});

it('asks one question at a time, and lets a lone one pass a batch', async () => {
  const { first, calls, model } = heldLamp();
  const { send } = start({}, model);
  const batch = send('/batch', { questions: ['a', 'b', 'c', 'd'] }).then((reply) => reply.json());
  await first.entered;
  const lone = send('/ask', { question: 'lone' }).then((reply) => reply.json());
  await waiting(send).toBe(5);
  expect(calls).toEqual(['a']);
  first.open();
  await Promise.all([batch, lone]);
  expect(calls).toEqual(['a', 'b', 'lone', 'c', 'd']);
});

it('drops the questions of a client that has gone', async () => {
  const { first, calls, model } = heldLamp();
  const errors = [];
  const { app, send } = start({ onError: (error) => errors.push(error) }, model);
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  const gone = new Promise((resolve) =>
    app.server.once('connection', (socket) => socket.on('close', resolve)),
  );
  const client = request(`${origin}/batch`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
  });
  client.on('error', () => undefined).end(JSON.stringify({ questions: ['a', 'b', 'c'] }));
  await first.entered;
  client.destroy();
  await gone;
  first.open();
  await waiting(send).toBe(0);
  expect([calls, errors]).toEqual([['a'], []]);
});
