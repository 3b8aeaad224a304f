/** Why a file cannot be read. Readers throw it, and `parseDocuments` adds the file's name. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly where: { line?: number; cause?: unknown } = {},
  ) {
    super(message);
  }
}
