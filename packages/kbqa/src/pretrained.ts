import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '@kbqa/kb-index';

/** A model keeps its checkpoints' names, and may be opened from another working folder. */
export const checkpointName = (name: string): string => (existsSync(name) ? resolve(name) : name);

/** Puts the failure to import an optional package into words. Any other error is left as it is. */
export const explainMissing = (cause: unknown, message: string): unknown =>
  (cause as NodeJS.ErrnoException).code?.endsWith('MODULE_NOT_FOUND')
    ? new InputError(message, { cause })
    : cause;
