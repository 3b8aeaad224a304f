import { randomBytes } from 'node:crypto';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';

/** A draft folder is named for its writer's process, which tells a live writer from a killed one. */
const DRAFT_NAME = /^\.kbqa-draft-(\d+)-[\da-f]{8}$/;

const ownDrafts = new Set<string>();

export const isDraftFolder = (name: string): boolean => DRAFT_NAME.test(name);

/** Lends `write` an empty folder inside `parent`, from which finished files can be renamed into place. */
export async function withDraftFolder(
  parent: string,
  write: (draft: string) => Promise<void>,
): Promise<void> {
  const name = `.kbqa-draft-${process.pid}-${randomBytes(4).toString('hex')}`;
  const draft = join(parent, name);
  ownDrafts.add(name);
  try {
    await mkdir(draft);
    await write(draft).finally(() => rm(draft, { recursive: true, force: true }));
  } finally {
    ownDrafts.delete(name);
  }
}

export function isBeingWritten(name: string): boolean {
  const writer = Number(DRAFT_NAME.exec(name)?.[1]);
  if (!writer) return false;
  // In a container, each run may have the same process id as the killed one before it.
  if (writer === process.pid) return ownDrafts.has(name);
  try {
    // Signal 0 sends nothing: it only asks whether the process exists.
    return process.kill(writer, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
