import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, inject, it } from 'vitest';
import { copyRepository } from './copy-repository.js';
import { run } from './run.js';
import { startProject } from './tarballs.js';
import { expectNothingNative, expectToTrainAndAnswer } from './try-product.js';

const repository = join(inject('scratch'), 'repository');
const project = join(inject('scratch'), 'from-git');

describe('an install from a git URL', () => {
  beforeAll(async () => {
    await copyRepository(repository);
    await startProject(project);
    await run(project, ['npm', 'install', '--prefer-offline', `git+${pathToFileURL(repository).href}`]);
  });

  it('trains and answers', () => expectToTrainAndAnswer(project));
  it('holds nothing native', () => expectNothingNative(project));
  it('lacks no dependency', () => run(project, ['npm', 'ls', '--all', '--parseable']));
});
