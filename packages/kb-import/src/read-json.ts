import { InputError } from '@kbqa/kb-index';
import type { Row } from './delimited-rows.js';
import { readLines, readWholeText, type FileSource } from './file-source.js';
import { StoredFractions } from './numbers.js';
import { JsonObject, loadJsonParser, type Json } from './parse-json.js';
import { valuesOf, type RawTable } from './table.js';
import { tripleColumns } from './triples.js';

/** Exports often name a file `.json` though it has one record a line. */
const RECORD_A_LINE = /^\s*\{.*\}[ \t\r]*\n\s*\{/;

/** A JSON file's value and text, or a JSON Lines file's values as one list. */
export async function readJsonValue(
  source: FileSource,
  isLines: boolean,
): Promise<{ json: Json; text?: string; storedFractions: StoredFractions }> {
  const storedFractions = new StoredFractions();
  const parse = await loadJsonParser({ onNumber: (number) => storedFractions.note(number) });
  const file = source.name;
  if (!isLines) {
    const text = await readWholeText(source);
    if (text.trim() === '') throw new InputError('This file is empty.', { file });
    return RECORD_A_LINE.test(text)
      ? readJsonValue({ name: file.replace(/\.gz$/i, ''), content: text }, true)
      : { json: parse(text, file), text, storedFractions };
  }
  const values: Json[] = [];
  let line = 0;
  for await (const piece of readLines(source)) {
    for (const text of piece.slice(0, -1).split('\n')) {
      line++;
      if (text.trim() === '') continue;
      const value = parse(text, file, line);
      if (typeof value !== 'object' || !value)
        throw new InputError('This line is not a JSON record.', { file, line });
      values.push(value);
    }
  }
  return { json: values, storedFractions };
}

export function isWikidataJson(json: Json | undefined): boolean {
  if (!(json instanceof JsonObject)) return false;
  const entities = json.get('entities');
  return entities instanceof JsonObject
    ? [...entities.values()].some(isWikidataJson)
    : json.get('labels') instanceof JsonObject && json.get('claims') instanceof JsonObject;
}

/** A row for each object of each record. */
export function tripleRows({ columns, rowCount, file }: RawTable): Row[] {
  if (columns.length < 3)
    throw new InputError('A triple needs a subject, a predicate and an object.', { file });
  const places = tripleColumns(columns.map(({ header }) => header)) ?? [0, 1, 2];
  return Array.from({ length: rowCount }, (_, row) => {
    const [[subject = ''], [predicate = ''], objects] = places.map((at) => valuesOf(columns[at].cells[row]));
    if (!subject || !predicate)
      throw new InputError(`Record ${row + 1} has no subject or no predicate.`, { file });
    return (objects.length > 0 ? objects : ['']).map((object) => ({
      cells: [subject, predicate, object],
      line: row + 1,
    }));
  }).flat();
}
