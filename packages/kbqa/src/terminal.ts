/** Characters that a terminal obeys instead of showing: controls, line separators and direction overrides. */
const OBEYED = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Users' text as one harmless line. */
export const printable = (text: string): string => text.replace(/[\t\r\n]+/g, ' ').replace(OBEYED, escape);

/** One line of JSON. It escapes the control characters that JSON.stringify lets through. */
export const jsonLine = (value: unknown): string => JSON.stringify(value).replace(OBEYED, escape);

/** Writes a result to stdout, and waits for a slow reader. */
export const print = (text: string): Promise<void> =>
  new Promise((resolve) => process.stdout.write(`${text}\n`, () => resolve()));

/** Writes messages to stderr. */
export function tell(...lines: string[]): void {
  for (const line of lines) process.stderr.write(`${printable(line)}\n`);
}

export function endQuietlyOnClosedPipe(): void {
  // A reader that has had enough, such as `head`, is no fault. Nor is losing progress messages.
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    tell(`error: Cannot write the output: ${error.message}`);
    process.exit(1);
  });
}
