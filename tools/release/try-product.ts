import { spawn } from 'node:child_process';
import { mkdtemp, readdir, readFile, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from 'vitest';
import { run } from './run.js';

const PRODUCTS = 'name,supplier,price\nChai,Exotic Liquids,18\nIkura,Tokyo Traders,31\n';

const PROGRAM = `
  import { train } from 'kbqa';
  const model = await train(['products.csv']);
  const { answers } = await model.ask('who supplies ikura?');
  console.log(answers[0].name);
  model.close();`;

/** Trains, asks and serves in a project that has installed kbqa, with the command and with the library. */
export async function expectToTrainAndAnswer(project: string, node = process.execPath): Promise<void> {
  const env = { PATH: [dirname(node), process.env.PATH].join(delimiter) };
  const folder = await mkdtemp(join(project, 'try-'));
  await writeFile(join(folder, 'products.csv'), PRODUCTS);
  await writeFile(join(folder, 'program.mjs'), PROGRAM);

  const kbqa = join(project, 'node_modules', '.bin', 'kbqa');
  await run(folder, [kbqa, 'train', 'products.csv', '--out', 'shop', '--threads', '2'], env);
  expect(await run(folder, [kbqa, 'ask', 'shop', 'who supplies chai?'], env)).toMatch(/^\s*Exotic Liquids/);
  expect(await run(folder, [node, 'program.mjs'], env)).toBe('Tokyo Traders\n');
  await expectToServe(node, kbqa, join(folder, 'shop'));
}

async function expectToServe(node: string, kbqa: string, model: string): Promise<void> {
  const server = spawn(node, [kbqa, 'serve', model, '--port', '0']);
  try {
    const address = await addressIn(server.stderr);
    for (const page of ['/', '/docs']) expect((await fetch(address + page)).status, page).toBe(200);
    const response = await fetch(`${address}/ask`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ question: 'who supplies chai?' }),
    });
    expect(await response.json()).toMatchObject({ answers: [{ name: 'Exotic Liquids' }] });
  } finally {
    server.kill();
  }
}

async function addressIn(input: NodeJS.ReadableStream): Promise<string> {
  let printed = '';
  for await (const line of createInterface({ input })) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
    printed += `${line}\n`;
  }
  throw new Error(`The server stopped before it listened.\n${printed}`);
}

/** Without a binary, a build file or an install script, nothing can need a compiler or a download. */
export async function expectNothingNative(project: string): Promise<void> {
  const files = await readdir(join(project, 'node_modules'), { recursive: true });
  expect(files.filter((file) => /\.(node|gyp|so|dll|dylib|exe)$/.test(file))).toEqual([]);

  const { packages } = JSON.parse(await readFile(join(project, 'package-lock.json'), 'utf8')) as {
    packages: Record<string, { hasInstallScript?: boolean; cpu?: string[] }>;
  };
  expect(
    Object.keys(packages).filter((path) => packages[path].hasInstallScript || packages[path].cpu),
  ).toEqual([]);
}
