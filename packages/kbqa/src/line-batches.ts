/** Batches stay small enough that the first answers to a large file come at once. */
const MOST_LINES = 256;
/** Far more than any question that a model takes. Cutting here bounds the memory of a line that never ends. */
const MOST_CHARACTERS = 1_000_000;

/** The lines that have arrived so far, in order. It never waits to fill a batch, nor reads ahead of its consumer. */
export async function* lineBatches(
  input: AsyncIterable<Uint8Array>,
  mostLines = MOST_LINES,
): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let unfinished = '';
  for await (const bytes of input) {
    const lines = decoder.decode(bytes, { stream: true }).split('\n');
    lines[0] = unfinished.length < MOST_CHARACTERS ? unfinished + lines[0] : unfinished;
    unfinished = lines.pop() ?? '';
    for (let start = 0; start < lines.length; start += mostLines) {
      yield lines.slice(start, start + mostLines).map(withoutReturn);
    }
  }
  unfinished += decoder.decode();
  if (unfinished) yield [withoutReturn(unfinished)];
}

const withoutReturn = (line: string): string => (line.endsWith('\r') ? line.slice(0, -1) : line);
