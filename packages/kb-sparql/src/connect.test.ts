import { inspect } from 'node:util';
import fc from 'fast-check';
import { literal, namedNode, quad } from 'oxigraph';
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from 'vitest';
import { startOxigraph } from '../test/oxigraph-server.js';
import { connect, EndpointError, SparqlKnowledgeBase } from './index.js';

const EX = 'http://example.org/';
const numbers = (length) => Array.from({ length }, (_, at) => at);
const FACTS = numbers(30)
  .map((at) => `<${EX}item${at}> <${EX}colour> "shade ${at}" ; <${EX}in> <${EX}box> .`)
  .join('\n');
const SECRET = 'p@ss wörd+%';

let endpoint;
beforeEach(async () => void (endpoint = await startOxigraph(FACTS, { rowCap: 12 })));
afterEach(() => endpoint.stop());

const colourOf = async (kb, at = 0) =>
  (await kb.follow([{ subject: kb.entity(`${EX}item${at}`), path: [`${EX}colour`] }]))[0].map(({ id }) => id);
const inBox = async (kb) => (await kb.follow([{ subject: kb.entity(`${EX}box`), path: [`^${EX}in`] }]))[0];
const failureOf = (promise) =>
  promise.then(
    () => expect.unreachable(),
    (error) => error,
  );

async function another(...args) {
  const other = await startOxigraph(...args);
  onTestFinished(() => other.stop());
  return other;
}

describe('look-ups', () => {
  it('joins concurrent calls into one request', async () => {
    const kb = await connect(endpoint.url);
    await inBox(kb);
    endpoint.requests.length = 0;
    const asked = [...numbers(10), 3, 3];
    expect(await Promise.all(asked.map((at) => colourOf(kb, at)))).toEqual(
      asked.map((at) => [`shade ${at}`]),
    );
    expect(endpoint.requests).toHaveLength(1);
  });

  it('keeps to the limit on concurrent requests', async () => {
    const kb = await connect(endpoint.url, { concurrency: 2 });
    let [open, most] = [0, 0];
    endpoint.intercept = async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 20));
      open--;
    };
    await Promise.all(numbers(6).map((at) => kb.subjects(`${EX}colour`, at + 1)));
    expect(most).toBe(2);
  });

  it('gets every row from a store whose unsorted pages overlap', async () => {
    const kb = await connect(endpoint.url);
    endpoint.intercept = ({ query, send }) =>
      !query.includes('ORDER BY') && send(endpoint.results(query.replace(/OFFSET \d+/, 'OFFSET 0')));
    expect(await inBox(kb)).toHaveLength(30);
  });

  it('finds any text as text', async () => {
    const hostile = fc.constantFrom('"', "'", '\\', '\\u0022', '}', '>', '#', '\n', '$&', ' ', 'é', '😀');
    const texts = fc
      .sample(fc.string({ unit: hostile, maxLength: 6 }), { numRuns: 60, seed: 1 })
      .map((text, at) => `t${at}${text}`);
    texts.forEach((text, at) =>
      endpoint.store.add(quad(namedNode(`${EX}n${at}`), namedNode(`${EX}note`), literal(text))),
    );
    const kb = await connect(endpoint.url);
    const found = await kb.follow(texts.map((text) => ({ subject: kb.entity(text), path: [`^${EX}note`] })));
    expect(found.map((values) => values.map(({ id }) => id))).toEqual(texts.map((_, at) => [`${EX}n${at}`]));
  });

  it('reads only the chosen graphs, and says which there are', async () => {
    const trig = ['red', 'blue'].map(
      (colour) => `<${EX}${colour}> { <${EX}item0> <${EX}colour> "${colour}" }`,
    );
    const { url, results } = await another(trig.join('\n'), { format: 'application/trig' });
    const kb = await connect(url, { graphs: [`${EX}blue`] });
    expect(await colourOf(kb)).toEqual(['blue']);
    const query = { subject: kb.entity(`${EX}item0`), path: [`${EX}colour`] };
    expect(results(kb.sparql(query)).results.bindings.map(({ value }) => value.value)).toEqual(['blue']);
    expect(results(kb.sparql(query, { object: kb.entity('blue') })).boolean).toBe(true);
    await expect(connect(url)).rejects.toThrow(/no facts in its default graph.*example.org\/red/);
    await expect(connect(url, { graphs: [`${EX}green`] })).rejects.toThrow(/no facts in \S+green/);
    await expect(connect(url, { graphs: ['a> { }'] })).rejects.toThrow('not the IRI of a graph');
  });

  it('reports progress, and stops at a signal', async () => {
    const progress = [];
    await connect(endpoint.url, { onProgress: ({ done, total }) => progress.push(`${done}/${total}`) });
    expect(progress).toEqual(['0/60', '30/60', '60/60']);
    const stop = new AbortController();
    endpoint.intercept = () => (stop.abort(new Error('Stopped.')), true);
    await expect(connect(endpoint.url, { signal: stop.signal })).rejects.toThrow('Stopped.');
  });

  it('refuses files of another format', async () => {
    const files = (await connect(endpoint.url)).toFiles();
    const newer = { ...files, 'endpoint.json': new TextEncoder().encode('{"version":99}') };
    expect(() => SparqlKnowledgeBase.fromFiles(newer)).toThrow('format 99');
    expect(() => SparqlKnowledgeBase.fromFiles({})).toThrow('no endpoint.json');
  });
});

describe('a failing store', () => {
  const none = { head: { vars: [] }, results: { bindings: [] } };
  const json = { 'content-type': 'application/sparql-results+json' };

  it.each([
    ['HTTP 503. It said: Busy', ({ response }) => response.writeHead(503).end('Busy')],
    ['refused access', ({ response }) => response.writeHead(401).end()],
    ['could not be reached', ({ response }) => response.destroy()],
    ['no answer within 300 ms', ({ response }) => response.writeHead(200, json).write('{') || true],
    ['cut short', ({ response }) => response.writeHead(200, json).end('{"results":{"bindings":[')],
    ['cut short', ({ response }) => response.writeHead(204).end()],
    ['did not answer with SPARQL results', ({ response }) => response.end('<html>Sign in</html>')],
    ['partial result', ({ response, send }) => response.setHeader('x-sql-state', 'S1TAT') && send(none)],
    ['gave 12 of 30 rows', ({ query, send }) => /OFFSET [1-9]/.test(query) && send(none)],
  ])('is an error that says "%s"', async (message, fail) => {
    const files = (await connect(endpoint.url)).toFiles();
    const kb = SparqlKnowledgeBase.fromFiles(files, {
      retries: 0,
      timeout: message.includes('300') ? 300 : undefined,
    });
    endpoint.intercept = fail;
    const error = await failureOf(inBox(kb));
    expect(error).toBeInstanceOf(EndpointError);
    expect(error.message).toContain(message);
    endpoint.intercept = undefined;
    if (!message.includes('300')) expect(await inBox(kb)).toHaveLength(30);
  });

  it('is asked again after a passing fault, but not after a refusal', async () => {
    const kb = await connect(endpoint.url);
    const statuses = [429, 502];
    endpoint.intercept = ({ response }) => statuses.length > 0 && response.writeHead(statuses.shift()).end();
    expect(await colourOf(kb)).toEqual(['shade 0']);
    statuses.push(400);
    expect(await failureOf(colourOf(kb))).toMatchObject({ status: 400, transient: false });
  });

  it('fails the waiting look-ups without sending them', async () => {
    const kb = await connect(endpoint.url, { retries: 0, concurrency: 1 });
    endpoint.requests.length = 0;
    endpoint.intercept = ({ response }) => response.writeHead(503).end();
    const errors = await Promise.all(numbers(20).map((at) => failureOf(kb.subjects(`${EX}in`, at + 1))));
    expect(errors.map(({ status }) => status)).toEqual(Array(20).fill(503));
    expect(endpoint.requests).toHaveLength(1);
  });
});

describe('credentials', () => {
  const basic = Buffer.from(`ann:${SECRET}`).toString('base64');
  const withLogin = (url) => url.replace('//', `//ann:${encodeURIComponent(SECRET)}@`);
  const expectNoSecret = (text) => {
    for (const secret of [SECRET, encodeURIComponent(SECRET), basic, 't0ken'])
      expect(text).not.toContain(secret);
  };

  it('are sent, and neither saved nor shown', async () => {
    const kb = await connect(withLogin(endpoint.url));
    expect(new Set(endpoint.requests.map(({ headers }) => headers.authorization))).toEqual(
      new Set([`Basic ${basic}`]),
    );
    expectNoSecret(Buffer.concat(Object.values(kb.toFiles())).toString());
    expectNoSecret(inspect(kb, { depth: Infinity, showHidden: true }));
    await colourOf(SparqlKnowledgeBase.fromFiles(kb.toFiles()));
    expect(endpoint.requests.at(-1).headers.authorization).toBeUndefined();
  });

  it('stay out of errors', async () => {
    endpoint.intercept = ({ request, response }) =>
      response.writeHead(400).end(JSON.stringify(request.headers));
    const attempts = [
      connect(withLogin(endpoint.url)),
      connect(endpoint.url, { credentials: { headers: { 'x-key': 't0ken' } } }),
      connect(endpoint.url, { credentials: { token: 't0ken\nmore' } }),
      connect(`${endpoint.url}?api_key=t0ken`),
      connect(endpoint.url.replace('//', '//ann:t0ken/@')),
    ];
    for (const error of await Promise.all(attempts.map(failureOf))) expectNoSecret(inspect(error));
  });

  it('follow no redirect', async () => {
    const other = await another(FACTS);
    endpoint.intercept = ({ response }) => response.writeHead(307, { location: other.url }).end();
    await expect(connect(withLogin(endpoint.url))).rejects.toThrow(
      `Give the final address. It said: ${other.url}`,
    );
    expect(other.requests).toEqual([]);
  });

  it('go only to the store that they are for, whatever the files say', async () => {
    const files = (await connect(endpoint.url)).toFiles();
    const open = (origin) =>
      SparqlKnowledgeBase.fromFiles(files, { credentials: { token: 't0ken', origin } });
    expect(() => open(undefined)).toThrow('"origin"');
    expect(() => open(endpoint.url.replace('http:', 'https:'))).toThrow('for another store');
    const other = await another(FACTS);
    expect(() => open(other.url)).toThrow('for another store');
    await colourOf(open(endpoint.url));
    expect(endpoint.requests.at(-1).headers.authorization).toBe('Bearer t0ken');
  });
});
