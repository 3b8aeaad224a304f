import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rename, rm } from 'node:fs/promises';
import { createServer } from 'node:net';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Answer } from 'kbqa';
import { run } from '../release/run.js';
import { assertSame } from './answers.js';
import { listen } from './listen.js';

/** The kernels do without a worker that fails, so the answers alone would not show that bundling broke it. */
const WATCH_WORKERS = `data:text/javascript,process.on('worker', (worker) => {
  worker.on('online', () => console.log('A worker is online.'));
  worker.on('error', (error) => { throw error; });
});`;

/** Builds the app, moves its standalone folder away, deletes the project, and asks over HTTP. */
export async function checkNext(project: string, expected: Answer[]): Promise<void> {
  await run(project, ['npm', 'run', 'build'], { NEXT_TELEMETRY_DISABLED: '1' });
  const deployed = `${project}-deployed`;
  await rename(join(project, '.next/standalone'), deployed);
  await rm(project, { recursive: true });

  const port = await freePort();
  const server = spawn(process.execPath, ['--import', WATCH_WORKERS, join(deployed, 'server.js')], {
    env: { HOSTNAME: '127.0.0.1', PORT: String(port), NEXT_TELEMETRY_DISABLED: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
    timeout: 120_000,
  });
  const stopped = once(server, 'exit');
  let printed = '';
  server.stdout.on('data', (text) => (printed += String(text)));
  const untilPrinted = async (text: string) => {
    while (!printed.includes(text)) {
      assert.equal(
        server.exitCode ?? server.signalCode,
        null,
        `Next.js never printed "${text}".\n${printed}`,
      );
      await setTimeout(50);
    }
  };

  try {
    await untilPrinted('Ready');
    for (const answer of expected) {
      const query = new URLSearchParams({ question: answer.question }).toString();
      const response = await fetch(`http://127.0.0.1:${port}/ask?${query}`);
      assert.equal(response.status, 200);
      assertSame(await response.json(), answer);
    }
    if (availableParallelism() > 1) await untilPrinted('A worker is online.');
    console.log(`The Next.js example gives the library's ${expected.length} answers.`);
  } finally {
    server.kill();
    await stopped;
  }
}

/** Next.js takes port 0 to mean 3000. */
async function freePort(): Promise<number> {
  const probe = createServer();
  const port = await listen(probe);
  await once(probe.close(), 'close');
  return port;
}
