import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

export const GRAPH = 'http://example.org/graph';

export const skipVirtuoso =
  process.env.KBQA_REQUIRE_VIRTUOSO !== '1' && spawnSync('virtuoso-t', ['-?']).error !== undefined;

async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return addresses;
}

/** A new Virtuoso on loopback that holds some Turtle. */
export async function startVirtuoso(turtle, { rowCap }) {
  const folder = await mkdtemp(join(tmpdir(), 'kbqa-virtuoso-'));
  const [sql, http] = await freeAddresses(2);
  const settings = `
[Database]
DatabaseFile = virtuoso.db
[Parameters]
ServerPort = ${sql}
DisableUnixSocket = 1
DirsAllowed = .
NumberOfBuffers = 4000
[HTTPServer]
ServerPort = ${http}
ServerThreads = 10
MaxKeepAlives = 10
[SPARQL]
ResultSetMaxRows = ${rowCap}
`;
  await writeFile(join(folder, 'virtuoso.ini'), settings);
  await writeFile(join(folder, 'data.ttl'), turtle);

  const child = spawn('virtuoso-t', ['+foreground'], { cwd: folder, stdio: ['ignore', 'ignore', 'pipe'] });
  const closed = new Promise((resolve) => child.on('close', resolve));
  async function stop() {
    child.kill('SIGKILL');
    await closed;
    await rm(folder, { recursive: true });
  }
  async function run(statement) {
    const { stderr } = await promisify(execFile)('isql-vt', [sql, 'dba', 'dba', `exec=${statement};`]);
    if (stderr.includes('Error')) throw new Error(stderr);
  }

  try {
    await new Promise((resolve, reject) => {
      let log = '';
      child.stderr.on('data', (text) => (log += text).includes('Server online') && resolve());
      child.on('error', reject).on('exit', () => reject(new Error(log)));
    });
    await run(`DB.DBA.TTLP(file_to_string('data.ttl'), '', '${GRAPH}')`);
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    url: `http://${http}/sparql`,
    update: (update) => run(`SPARQL DEFINE input:default-graph-uri <${GRAPH}> ${update}`),
    stop,
  };
}
