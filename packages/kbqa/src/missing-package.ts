import { InputError } from '@kbqa/kb-index';

/** Puts the failure to import an optional package into words. Any other error is left as it is. */
export const explainMissing = (cause: unknown, message: string): unknown =>
  (cause as NodeJS.ErrnoException).code?.endsWith('MODULE_NOT_FOUND')
    ? new InputError(message, { cause })
    : cause;
