import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { vi } from 'vitest';
import { run } from './run.js';
import { ROOT, tool } from './workspace.js';

export interface LocalRegistry {
  url: string;
  /** Points npm at this registry and away from the user's settings, credentials and cache. */
  env: NodeJS.ProcessEnv;
  stop(): void;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Starts Verdaccio on loopback. It holds our packages itself, and fetches the others from npm's own registry. */
export async function startLocalRegistry(folder: string): Promise<LocalRegistry> {
  const address = `127.0.0.1:${await freePort()}`;
  const url = `http://${address}/`;
  const ours = { access: '$all', publish: '$all' };
  const settings = {
    storage: 'storage',
    listen: address,
    web: { enable: false },
    log: { type: 'stdout', level: 'error' },
    uplinks: { upstream: { url: (await run(ROOT, ['npm', 'config', 'get', 'registry'])).trim() } },
    packages: { kbqa: ours, '@kbqa/*': ours, '**': { access: '$all', proxy: 'upstream' } },
  };
  await mkdir(folder);
  await writeFile(join(folder, 'config.yaml'), JSON.stringify(settings));
  // npm publishes only with a token, though this registry asks for none.
  await writeFile(join(folder, 'npmrc'), `@kbqa:registry=${url}\n//${address}/:_authToken=unused\n`);

  const server = spawn(tool('verdaccio'), ['--config', join(folder, 'config.yaml')], { stdio: 'inherit' });
  const stop = () => void server.kill();
  try {
    await vi.waitFor(() => fetch(`${url}-/ping`), { timeout: 120_000, interval: 250 });
  } catch (error) {
    stop();
    throw error;
  }

  // Under `npm run`, the user's settings are in the environment too.
  const inherited = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name));
  const env = {
    ...Object.fromEntries(inherited.map((name) => [name, undefined])),
    npm_config_registry: url,
    npm_config_userconfig: join(folder, 'npmrc'),
    npm_config_cache: join(folder, 'cache'),
    npm_config_audit: 'false',
    npm_config_update_notifier: 'false',
  };
  return { url, env, stop };
}
