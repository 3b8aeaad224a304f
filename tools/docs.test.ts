import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { mkdir, mkdtemp, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { RELATIVE_LINK } from './release/set-repository.js';

const root = join(import.meta.dirname, '..');
const inside = (folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`);
const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...inside('docs').filter((page) => page.endsWith('.md')),
  ...inside('packages').map((folder) => `${folder}/README.md`),
].filter((page) => existsSync(join(root, page)));

// `npm run test-models` runs the examples that download a checkpoint, and `npm test` runs the others.
const fence = import.meta.env.MODE === 'models' ? 'ts models' : 'ts';
const timeout = fence === 'ts' ? 110_000 : 590_000;

function examplesOf(page) {
  const text = readFileSync(join(root, page), 'utf8').replaceAll('\r\n', '\n');
  const blocks = [...text.matchAll(/^( *)```(ts[^\n]*)\n(.*?)^\1```$/gms)];
  return blocks
    .filter((match) => match[2] === fence)
    .map((match) => ({
      place: `${page}:${text.slice(0, match.index).split('\n').length}`,
      code: match[3],
    }));
}

/** Turns each `console.log(x); // text` into an assertion, which must also be reached. */
function withChecks(code) {
  let count = 0;
  const checked = code.replace(
    /^( *)console\.log\((.*?)\); \/\/ (.*)$/gm,
    (_, indent, values, text) => `${indent}$check(${count++}, ${JSON.stringify(text)}, ${values});`,
  );
  return `${checked}
    import $assert from 'node:assert/strict';
    import { format as $format } from 'node:util';
    var $reached;
    function $check(number, text, ...values) {
      ($reached ??= new Set()).add(number);
      $assert.equal($format(...values), text);
    }
    process.on('exit', (code) => code || $assert.equal($reached?.size ?? 0, ${count}, 'A checked line never ran.'));`;
}

async function runExample(code) {
  const folder = await mkdtemp(join(tmpdir(), 'kbqa-docs-'));
  try {
    const [script, cwd] = [join(folder, 'example.mts'), join(folder, 'empty')];
    await symlink(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
    await writeFile(script, withChecks(code));
    await mkdir(cwd);
    const flags = ['--import=tsx', '--conditions=@kbqa/source'];
    await promisify(execFile)(process.execPath, [...flags, script], { cwd, timeout });
  } finally {
    await rm(folder, { recursive: true });
  }
}

describe('the example at', () => {
  it.each(pages.flatMap(examplesOf).map(({ place, code }) => [place, code]))(
    '%s runs, and prints what it says',
    (_, code) => runExample(code),
    timeout + 10_000,
  );
});

it.each([
  ['prints something else', 'console.log(1 + 1); // 3', /'2' !== '3'/],
  ['never reaches a checked line', 'if (false) {\n  console.log(1); // 1\n}', /never ran/],
])('fails an example that %s', (_, code, message) => expect(runExample(code)).rejects.toThrow(message));

it.each(pages)('every relative link in %s leads to a file', (page) => {
  const links = readFileSync(join(root, page), 'utf8').match(RELATIVE_LINK) ?? [];
  expect(links.filter((link) => !existsSync(join(root, dirname(page), link.split('#')[0])))).toEqual([]);
});
