import type { IndexTables } from './index-tables.js';
import { InputError } from './input-error.js';

// Little-endian: the magic, then four 32-bit fields, then JSON that says where each array lies, then the arrays.
const MAGIC = new TextEncoder().encode('KBQA-IDX');
const FIELDS = { version: 8, checksum: 12, wordCount: 16, jsonLength: 20 };
const JSON_START = 24;

/** Raise this whenever the tables, the hash or the folding of words changes. */
const VERSION = 2;

// The most that Node reads from a file in one piece.
const MAX_BYTES = 2 ** 31 - 1;

const ARRAY_TYPES = { Uint8Array, Uint16Array, Uint32Array, Int32Array };

interface ArrayPlace {
  arrayType: keyof typeof ARRAY_TYPES;
  offset: number;
  length: number;
}

const aligned = (byteCount: number): number => Math.ceil(byteCount / 4) * 4;

/** Covers all that follows the checksum field. Each round is reversible, so one changed word always shows. */
function checksum(bytes: Uint8Array): number {
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  let sum = 0;
  for (let at = FIELDS.wordCount / 4; at < words.length; at++) {
    sum = Math.imul(((sum << 13) | (sum >>> 19)) ^ words[at], 0x9e3779b1);
  }
  return sum >>> 0;
}

export function encodeTables(tables: IndexTables): Uint8Array {
  const arrays: { offset: number; bytes: Uint8Array }[] = [];
  let arraysLength = 0;
  const layout = JSON.stringify(tables, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    const array = value as Uint8Array;
    const offset = arraysLength;
    arrays.push({ offset, bytes: new Uint8Array(array.buffer, array.byteOffset, array.byteLength) });
    arraysLength += aligned(array.byteLength);
    return { arrayType: array[Symbol.toStringTag], offset, length: array.length } satisfies ArrayPlace;
  });
  const json = new TextEncoder().encode(layout);

  const arraysStart = aligned(JSON_START + json.length);
  if (arraysStart + arraysLength > MAX_BYTES) {
    throw new InputError('A saved index holds up to 2 GB. Keep these facts in a SPARQL store.');
  }
  const bytes = new Uint8Array(arraysStart + arraysLength);
  bytes.set(MAGIC);
  bytes.set(json, JSON_START);
  for (const array of arrays) bytes.set(array.bytes, arraysStart + array.offset);
  const fields = new DataView(bytes.buffer);
  fields.setUint32(FIELDS.version, VERSION, true);
  fields.setUint32(FIELDS.wordCount, bytes.length / 4, true);
  fields.setUint32(FIELDS.jsonLength, json.length, true);
  fields.setUint32(FIELDS.checksum, checksum(bytes), true);
  return bytes;
}

/** The tables are views on the given bytes, which are copied only if they are not aligned. */
export function decodeTables(given: Uint8Array, file?: string): IndexTables {
  const bytes = given.byteOffset % 4 === 0 ? given : new Uint8Array(given);
  if (bytes.length < JSON_START || MAGIC.some((byte, at) => bytes[at] !== byte)) {
    throw new InputError('This is not a kbqa index.', { file });
  }
  const fields = new DataView(bytes.buffer, bytes.byteOffset);
  const field = (name: keyof typeof FIELDS): number => fields.getUint32(FIELDS[name], true);
  if (field('version') !== VERSION) {
    const versions = `This index has format ${field('version')}, and this version of kbqa reads format ${VERSION}.`;
    throw new InputError(`${versions} Build it again from the facts.`, { file });
  }
  if (bytes.length !== field('wordCount') * 4 || checksum(bytes) !== field('checksum')) {
    throw new InputError('This index is damaged or cut short. Build it again from the facts.', { file });
  }

  const jsonEnd = JSON_START + field('jsonLength');
  const arraysStart = bytes.byteOffset + aligned(jsonEnd);
  const json = new TextDecoder().decode(bytes.subarray(JSON_START, jsonEnd));
  return JSON.parse(json, (_, value: unknown) => {
    if (typeof value !== 'object' || value === null || !('arrayType' in value)) return value;
    const { arrayType, offset, length } = value as ArrayPlace;
    return new ARRAY_TYPES[arrayType](bytes.buffer as ArrayBuffer, arraysStart + offset, length);
  }) as IndexTables;
}
