import { readBytes, readText } from '@kbqa/kb-import';
import type { Format } from './formats.js';
import { Refusal } from './refusal.js';

const MEGABYTE = 1 << 20;
const MAX_MEGABYTES: Record<Format, number> = {
  pdf: 500,
  docx: 500,
  corpus: 500,
  html: 50,
  markdown: 50,
  text: 50,
};

/** Refuses a size in bytes, as stored or unpacked, that is past the format's limit. */
export function checkSize(size: number, format: Format): void {
  if (size <= MAX_MEGABYTES[format] * MEGABYTE) return;
  throw new Refusal(
    `This holds over ${MAX_MEGABYTES[format]} MB, which is the limit for its format. Split it.`,
  );
}

/** The text of a plain or gzipped file, with every line ended by `\n`. */
export async function fileText(name: string, content: Uint8Array, format: Format): Promise<string> {
  let text = '';
  for await (const piece of readText({ name, content })) checkSize((text += piece).length, format);
  if (text.includes('\0'))
    throw new Refusal('This is not UTF-8 text. If it is text, save it again as UTF-8.');
  return text.replace(/\r\n?/g, '\n');
}

/** The bytes of a plain or gzipped file. */
export async function fileBytes(name: string, content: Uint8Array, format: Format): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const piece of readBytes({ name, content })) {
    checkSize((size += piece.length), format);
    pieces.push(piece);
  }
  return new Uint8Array(await new Blob(pieces as Uint8Array<ArrayBuffer>[]).arrayBuffer());
}
