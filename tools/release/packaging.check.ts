import { describe, expect, inject, it } from 'vitest';
import { run } from './run.js';
import { ROOT, tool } from './workspace.js';

const NEEDED = /^package\/(README\.md|LICENSE|package\.json|bin\/[\w-]+\.js|dist\/[\w-]+\.(c?js|d\.c?ts))$/;

describe.for(Object.entries(inject('tarballs')))('the tarball of %s', ([, tarball]) => {
  it('holds its README, the licence, its build and nothing else', async () => {
    const files = (await run(ROOT, ['tar', '--list', '--file', tarball])).trim().split('\n');
    expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']));
    expect(files.filter((file) => !NEEDED.test(file))).toEqual([]);
  });

  it('satisfies publint', () => run(ROOT, [tool('publint'), tarball, '--strict']));
  it('satisfies attw', () => run(ROOT, [tool('attw'), tarball, '--no-definitely-typed']));
});

describe('knip', () => {
  it('finds nothing unused or undeclared', () => run(ROOT, [tool('knip')]));
  it('finds that each package declares just what its published code imports', () =>
    run(ROOT, [tool('knip'), '--strict', '--dependencies', '--workspace', 'packages/*']));
});
