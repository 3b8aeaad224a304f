/** A fault in what the user gave, not in the program. Its message is all that the user needs to see. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(message: string, where: { file?: string; line?: number; cause?: unknown } = {}) {
    const place = [where.file, where.line].filter((part) => part !== undefined).join(':');
    super(place ? `${place}: ${message}` : message, { cause: where.cause });
  }
}
