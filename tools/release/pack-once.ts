import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { run } from './run.js';
import { packAll, type Tarballs } from './tarballs.js';

declare module 'vitest' {
  interface ProvidedContext {
    /** A folder outside the checkout, which is removed after the checks. */
    scratch: string;
    tarballs: Tarballs;
  }
}

/** Gives every check the same tarballs, and installs the tools that the checks run. */
export default async function packOnce(project: TestProject): Promise<() => Promise<void>> {
  const scratch = await realpath(await mkdtemp(join(tmpdir(), 'kbqa-release-')));
  const [tarballs] = await Promise.all([packAll(join(scratch, 'tarballs')), installTools()]);
  project.provide('scratch', scratch);
  project.provide('tarballs', tarballs);
  return () => rm(scratch, { recursive: true });
}

const installTools = () => run(import.meta.dirname, ['node', '../set-up.js']);
