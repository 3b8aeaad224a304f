import { describe, expect, it, vi } from 'vitest';
import { atlas } from '../test/atlas.js';
import { start } from '../test/start.js';
import { createServer } from './index.js';

const QUESTION = { question: 'capital of peru' };
const TOKEN = { authorization: 'Bearer secret' };
const DATA_ROUTES = [
  ['/ask', QUESTION],
  ['/batch', { questions: [] }],
  ['/names?q=p'],
  ['/about'],
  ['/metrics'],
];

const statusesOf = (send, routes, headers) =>
  Promise.all(routes.map(async ([url, body]) => (await send(url, body, headers)).statusCode));

describe('on loopback', () => {
  it.each([
    [{ host: 'LOCALHOST:3000' }, 200],
    [{ host: '127.0.0.1:3000', origin: 'http://127.0.0.1:3000' }, 200],
    [{ host: '[::1]:3000' }, 200],
    [{ host: 'rebound.example:3000', origin: 'http://rebound.example:3000' }, 403],
    [{ host: '127.0.0.1.rebound.example' }, 403],
    [{ host: '192.0.2.1' }, 403],
    [{ host: 'localhost:3000', origin: 'https://other.example' }, 403],
    [{ host: 'localhost:3000', origin: 'http://localhost:5173' }, 403],
    [{ host: 'localhost:3000', origin: 'null' }, 403],
  ])('a request with %o gets %d', async (headers, status) => {
    expect(await statusesOf(start().send, [['/ask', QUESTION], ['/']], headers)).toEqual([status, status]);
  });

  it.each([
    ['secret', 'bearer secret', 202],
    ['secret', 'Bearer secre', 401],
    ['secret', 'secret', 401],
    ['secret', '', 401],
    ['', 'Bearer ', 401],
    [undefined, 'Bearer undefined', 401],
  ])('with the token %j, feedback sent with %j gets %d', async (token, authorization, status) => {
    const onFeedback = vi.fn();
    const { statusCode } = await start({ token, onFeedback }).send('/feedback', QUESTION, { authorization });
    expect([statusCode, onFeedback.mock.calls.length]).toEqual([status, status === 202 ? 1 : 0]);
  });
});

describe.each([
  { name: 'on another address', host: '192.0.2.1:3000', bound: '0.0.0.0', allowedHosts: [] },
  { name: 'behind a proxy', host: 'kb.example', bound: '127.0.0.1', allowedHosts: ['KB.example'] },
])('$name', ({ host, bound, allowedHosts }) => {
  it('gives data only for the token, whatever Host says, and its pages to anyone', async () => {
    const { app, send } = start({ token: 'secret', allowedHosts });
    // The test itself opens no port beyond loopback.
    vi.spyOn(app.server, 'address').mockReturnValue({ address: bound, family: 'IPv4', port: 3000 });
    await app.listen({ host: '127.0.0.1', port: 0 });
    expect(await statusesOf(send, DATA_ROUTES, { host })).toEqual(Array(5).fill(401));
    expect(await statusesOf(send, DATA_ROUTES, { host: 'localhost' })).toEqual(Array(5).fill(401));
    expect(await statusesOf(send, DATA_ROUTES, { host, ...TOKEN })).toEqual(Array(5).fill(200));
    expect(await statusesOf(send, DATA_ROUTES, { host: 'other.example', ...TOKEN })).toEqual(
      Array(5).fill(403),
    );
    const pages = [['/'], ['/health'], ['/docs'], ['/docs/json'], ['/docs/static/swagger-ui.css']];
    expect(await statusesOf(send, pages, { host })).toEqual(Array(5).fill(200));
  });
});

it('knows its own page behind a proxy that rewrites Host', async () => {
  const { send } = start({ token: 'secret', allowedHosts: ['kb.example'] });
  expect((await send('/ask', QUESTION, { origin: 'https://kb.example', ...TOKEN })).statusCode).toBe(200);
});

it('lets an allowed site through its preflight, and read a refusal', async () => {
  const origin = 'https://app.example';
  const { app, send } = start({
    token: 'secret',
    allowedHosts: ['kb.example'],
    allowedOrigins: [`${origin}/`],
  });
  const headers = {
    origin,
    'access-control-request-method': 'POST',
    'access-control-request-headers': 'authorization',
  };
  const allowed = { 'access-control-allow-origin': origin };
  expect(await app.inject({ method: 'OPTIONS', url: '/ask', headers })).toMatchObject({
    statusCode: 204,
    headers: { ...allowed, 'access-control-allow-headers': 'authorization' },
  });
  expect(await send('/ask', QUESTION, { origin })).toMatchObject({ statusCode: 401, headers: allowed });
  expect((await send('/ask', QUESTION, { origin: `${origin}.net`, ...TOKEN })).statusCode).toBe(403);
});

it.each([
  { allowedHosts: ['https://kb.example'] },
  { allowedHosts: ['*.example'] },
  { allowedOrigins: ['*'] },
  { allowedOrigins: ['localhost:5173'] },
])('will not start with %o, which could match nothing', (options) => {
  expect(() => createServer(atlas, options)).toThrow(/Give one such as/);
});
