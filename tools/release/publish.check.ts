import { existsSync } from 'node:fs';
import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { beforeAll, describe, expect, inject, it } from 'vitest';
import { copyRepository } from './copy-repository.js';
import { startLocalRegistry } from './local-registry.js';
import { run } from './run.js';
import { setRepository } from './set-repository.js';
import { startProject } from './tarballs.js';
import { expectToTrainAndAnswer } from './try-product.js';
import { manifestIn, packageFolders, ROOT } from './workspace.js';

const [copy, project, storage] = ['release', 'from-registry', 'registry'].map((name) =>
  join(inject('scratch'), name),
);
const installed = join(project, 'node_modules');
const ADDRESS = 'https://example.invalid/owner/kbqa';

/** A copy with the checkout's dependencies, a change to release, and a build that must not be published. */
async function prepareCopy(): Promise<void> {
  await copyRepository(copy);
  for (const modules of [ROOT, ...packageFolders()].map((folder) => join(folder, 'node_modules')))
    if (existsSync(modules)) await symlink(modules, join(copy, relative(ROOT, modules)));
  await writeFile(join(copy, '.changeset/check.md'), "---\n'kbqa': patch\n---\n\nTry a release.\n");
  await mkdir(join(copy, 'packages/kb-index/dist'));
  await writeFile(join(copy, 'packages/kb-index/dist/stale.js'), '');
}

describe('a release to a local registry', () => {
  beforeAll(async () => {
    const [registry] = await Promise.all([startLocalRegistry(storage), prepareCopy()]);
    try {
      // A manifest's own registry is the one setting that would outrank the local one.
      for (const folder of packageFolders(copy))
        expect(manifestIn(folder).publishConfig).toEqual({ access: 'public' });
      await run(copy, ['npx', 'changeset', 'version'], registry.env);
      await setRepository(copy, ADDRESS, 'main');
      await run(copy, ['npx', 'changeset', 'publish'], registry.env);
      await startProject(project);
      await run(project, ['npm', 'install', 'kbqa'], registry.env);
    } finally {
      registry.stop();
    }
  });

  it('publishes and tags every package', async () => {
    const tags = (await run(copy, ['git', 'tag'])).split('\n');
    for (const { name, version } of packageFolders(copy).map(manifestIn)) {
      expect(tags).toContain(`${name}@${version}`);
      expect(existsSync(join(storage, 'storage', name, 'package.json')), name).toBe(true);
    }
  });

  it('builds afresh, though it was never asked to', async () => {
    const { version } = manifestIn(join(copy, 'packages/kbqa'));
    expect(version).not.toBe(manifestIn(join(ROOT, 'packages/kbqa')).version);
    expect(await run(project, [join(installed, '.bin/kbqa'), '--version'])).toBe(`${version}\n`);
    expect(existsSync(join(installed, '@kbqa/kb-index/dist/stale.js'))).toBe(false);
  });

  it('names the repository, in manifests and in links', async () => {
    const folder = join(installed, '@kbqa/kb-import');
    expect(manifestIn(folder)).toMatchObject({
      repository: { url: `git+${ADDRESS}.git`, directory: 'packages/kb-import' },
    });
    expect(await readFile(join(folder, 'README.md'), 'utf8')).toContain(`](${ADDRESS}/blob/main/docs/`);
  });

  it('installs a kbqa that trains and answers', () => expectToTrainAndAnswer(project));
});
