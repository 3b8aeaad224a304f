import { InputError } from '@kbqa/kb-index';

/** A file's bytes or text, under its name. The name's ending gives the format, and `.gz` means gzip. */
export interface FileSource {
  name: string;
  content: string | Uint8Array | AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;
  /** In bytes as stored, so that progress has a total. */
  size?: number;
  /** Says that this is a delimited file of triples, so that nothing is guessed. */
  triples?: boolean;
}

const CHUNK_BYTES = 1 << 16;
const GZIP_ENDING = /\.gz$/i;

/** `data/Shop.CSV.gz` has the stem `Shop` and the extension `csv`. */
export function splitFileName(name: string): { stem: string; extension: string } {
  const base = (name.split(/[\\/]/).at(-1) ?? '').replace(GZIP_ENDING, '');
  const dot = base.lastIndexOf('.');
  return dot < 0
    ? { stem: base, extension: '' }
    : { stem: base.slice(0, dot), extension: base.slice(dot + 1).toLowerCase() };
}

export async function* storedBytes({ content }: FileSource): AsyncGenerator<Uint8Array> {
  const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
  if (!ArrayBuffer.isView(bytes)) return void (yield* bytes);
  for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
    yield bytes.subarray(start, start + CHUNK_BYTES);
  }
}

export async function* readBytes(source: FileSource): AsyncGenerator<Uint8Array> {
  const stored = storedBytes(source);
  if (!GZIP_ENDING.test(source.name)) return void (yield* stored);

  let readFailure: { error: unknown } | undefined;
  const compressed = new ReadableStream<BufferSource>({
    async pull(controller) {
      try {
        const next = await stored.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value as Uint8Array<ArrayBuffer>);
      } catch (error) {
        readFailure = { error };
        controller.close();
      }
    },
  });
  try {
    yield* compressed.pipeThrough(new DecompressionStream('gzip'));
  } catch (cause) {
    if (!readFailure) {
      throw new InputError('This is not a whole gzip file. Download or compress it again.', {
        file: source.name,
        cause,
      });
    }
  } finally {
    await stored.return(undefined);
  }
  if (readFailure) throw readFailure.error;
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The file as UTF-8 text, piece by piece, with no byte-order mark. */
export async function* readText(source: FileSource): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let line = 1;
  const decode = (bytes?: Uint8Array): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      const lenient = new TextDecoder().decode(bytes);
      const readable = lenient.slice(0, Math.max(0, lenient.indexOf('\uFFFD')));
      throw new InputError('This is not UTF-8 text. If it is text, save it again as UTF-8.', {
        file: source.name,
        line: line + countLineEnds(readable),
        cause,
      });
    }
  };
  for await (const bytes of readBytes(source)) {
    const text = decode(bytes);
    line += countLineEnds(text);
    if (text) yield text;
  }
  decode();
}

export const MAX_ROW_CHARACTERS = 1 << 25;

/** Whole lines, each ended by `\n` however the file ends them. */
export async function* readLines(source: FileSource): AsyncGenerator<string> {
  const unify = (text: string) => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text);
  let rest = '';
  for await (const text of readText(source)) {
    // A last \r may be half of a \r\n, so it waits for the next piece.
    const end = text.lastIndexOf('\n') + 1 || text.slice(0, -1).lastIndexOf('\r') + 1;
    if (end > 0) yield unify(rest + text.slice(0, end));
    rest = end > 0 ? text.slice(end) : rest + text;
    if (rest.length > MAX_ROW_CHARACTERS) {
      throw new InputError('A line is over 32 MB long, which is the limit.', { file: source.name });
    }
  }
  if (rest) yield unify(`${rest}\n`);
}

/** Below the longest string that JavaScript engines can hold. */
const MAX_WHOLE_TEXT = 500_000_000;

export async function readWholeText(source: FileSource): Promise<string> {
  let whole = '';
  for await (const text of readText(source)) {
    whole += text;
    if (whole.length > MAX_WHOLE_TEXT) {
      throw new InputError('This format is read whole, up to 500 MB. Split the file, or save it as CSV.', {
        file: source.name,
      });
    }
  }
  return whole;
}
