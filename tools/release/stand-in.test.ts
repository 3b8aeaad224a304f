import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manifestIn, ROOT } from './workspace.js';

const root = manifestIn(ROOT);
const kbqa = manifestIn(join(ROOT, 'packages/kbqa'));

describe('the root package.json, which stands in for kbqa in an install from git,', () => {
  it('has the same entries', () => {
    const entries = ({ exports, bin, main, types, typesVersions }) =>
      JSON.stringify({ exports, bin, main, types, typesVersions }, null, 2);
    expect(entries(root).replaceAll('packages/kbqa/', '')).toBe(entries(kbqa));
  });

  it('bundles all that kbqa needs', () => {
    const needed = Object.entries({ ...kbqa.dependencies, ...kbqa.peerDependencies });
    // Changesets leaves the root alone, so there our own packages have no version.
    const ranges = needed.map(([name, range]) => [name, name.startsWith('@kbqa/') ? '*' : range]);
    expect(root.dependencies).toMatchObject(Object.fromEntries(ranges));
    expect(root.bundleDependencies).toEqual(needed.map(([name]) => name).sort());
  });
});
