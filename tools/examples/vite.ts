import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import { extname, join } from 'node:path';
import type { Answer } from 'kbqa';
import type { Page } from 'playwright-core';
import { launchChromium } from '../fixtures/chromium.js';
import { run } from '../release/run.js';
import { assertSame } from './answers.js';
import { checkBundle } from './bundle.js';
import { listen } from './listen.js';

/** The hardest kind of host: plain http, not localhost, under a path, with a strict policy and no isolation. */
const SITE = 'http://tea-shop.test/some/path/';
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:";
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

/** Builds the app, serves it as static files, and asks through its page in Chromium. */
export async function checkVite(project: string, expected: Answer[]): Promise<void> {
  await run(project, ['npm', 'run', 'build', '--', '--sourcemap', 'hidden']);
  await checkBundle(join(project, 'dist/assets'));

  const browser = await launchChromium();
  const host = staticHost(join(project, 'dist'));
  try {
    // As the browser's proxy, the host gets the site's requests, and lets none out.
    const page = await browser.newPage({ proxy: { server: `127.0.0.1:${await listen(host)}` } });
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(SITE);
    await page.locator('progress').waitFor({ state: 'detached' });
    assert.equal((await page.locator('output').innerText()).trim(), '');
    assert.equal(await page.evaluate('isSecureContext || crossOriginIsolated'), false);
    assert.deepEqual(
      requests.splice(0).filter((url) => !url.startsWith(SITE)),
      [],
    );

    for (const answer of expected) await checkAnswer(page, answer);
    assert.deepEqual(requests, [], 'Asking needs no request.');
    console.log(`The Vite example gives the library's ${expected.length} answers in Chromium.`);
  } finally {
    await browser.close();
    host.close();
  }
}

async function checkAnswer(page: Page, expected: Answer): Promise<void> {
  await page.getByLabel('Question').fill(expected.question);
  const [logged] = await Promise.all([page.waitForEvent('console'), page.keyboard.press('Enter')]);
  assertSame(await logged.args()[0].jsonValue(), expected);
  const names = expected.answers.map(({ name }) => name).join(', ');
  assert.equal(await page.locator('output strong').innerText(), names || 'No answer');
}

function staticHost(folder: string): Server {
  return createServer(({ url = '' }, response) => {
    if (!url.startsWith(SITE)) return void response.writeHead(404).end();
    const file = join(folder, url.slice(SITE.length) || 'index.html');
    const headers = {
      'content-type': TYPES[extname(file)] ?? 'application/octet-stream',
      'content-security-policy': POLICY,
    };
    readFile(file).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
}
