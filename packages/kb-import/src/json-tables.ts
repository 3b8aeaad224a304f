import { JsonObject, type Json } from './parse-json.js';
import { checkTableSize, cleanCell, type RawColumn, type RawTable } from './table.js';

/** Keys that wrap a list of records without saying what they are. */
const WRAPPER = /^(data|items|results?|records|rows|values?|entries|features|list|nodes|docs|response)$/i;

const isObject = (value: Json | undefined): value is JsonObject => value instanceof JsonObject;
const isRecordList = (value: Json | undefined): value is Json[] =>
  Array.isArray(value) && value.some(isObject);

/** Objects such as `{ "nld": "Dutch" }`, whose keys are data: few of them share any key. */
function areDictionaries(objects: readonly JsonObject[]): boolean {
  const uses = new Map<string, number>();
  for (const object of objects) for (const key of object.keys()) uses.set(key, (uses.get(key) ?? 0) + 1);
  const entries = objects.reduce((sum, { size }) => sum + size, 0);
  return uses.size > 20 && uses.size > (10 * entries) / objects.length;
}

const withKey = (key: string, record: JsonObject): JsonObject => {
  const header = record.has('name') || record.has('title') ? 'key' : 'name';
  const keyed = new JsonObject(record.line).set(header, key);
  record.forEach((value, field) => keyed.set(field === header ? `${field} 2` : field, value));
  return keyed;
};

const fingerprint = (record: JsonObject): string =>
  JSON.stringify(record, (_key, value: unknown) => (value instanceof JsonObject ? [...value] : value));

/** A table of the records, then one for each list of records inside them. */
function recordTables(name: string, file: string, records: readonly JsonObject[]): RawTable[] {
  const table: RawTable = { name, file, rowCount: records.length, columns: [] };
  const tables = [table];

  /** A record that is repeated in full, as an author is in each book, is one row. */
  function addNested(header: string, lists: Json[][]): RawColumn {
    const rows = new Map<string, number>();
    const children: JsonObject[] = [];
    const rowOf = (child: Json) => {
      const record = isObject(child) ? child : new JsonObject(0).set('name', child);
      const print = fingerprint(record);
      if (!rows.has(print)) rows.set(print, children.push(record) - 1);
      return String(rows.get(print));
    };
    const cells = lists.map((list) => list.filter((child) => child !== null).map(rowOf));
    const nested = recordTables(header, file, children);
    tables.push(...nested);
    return { header, cells, nested: nested[0] };
  }

  function addFields(prefix: string, objects: readonly (JsonObject | undefined)[]): void {
    const keys = new Set<string>();
    for (const object of objects) object?.forEach((_, key) => keys.add(key));
    checkTableSize(table.columns.length + keys.size, records.length, file);
    for (const key of keys)
      addField(
        prefix + (key.trim() || 'field'),
        objects.map((object) => object?.get(key) ?? null),
      );
  }

  function addField(header: string, values: Json[]): void {
    const objects = values.filter(isObject);
    if (objects.length > 0 && areDictionaries(objects)) {
      const entryOf = ([key, value]: [string, Json]) => (isObject(value) ? withKey(key, value) : value);
      return addField(
        header,
        values.map((value) => (isObject(value) ? [...value].map(entryOf) : value)),
      );
    }
    const lists = () =>
      values.map((value) =>
        Array.isArray(value) ? ((value as unknown[]).flat(Infinity) as Json[]) : [value],
      );
    if (values.some(Array.isArray) && lists().some(isRecordList)) {
      return void table.columns.push(addNested(header, lists()));
    }
    if (objects.length > 0)
      addFields(
        `${header}.`,
        values.map((value) => (isObject(value) ? value : undefined)),
      );
    // Lists of lists are shapes and matrices, which no question names.
    const cells = values.map((value) => {
      if (typeof value === 'string') return cleanCell(value);
      return Array.isArray(value)
        ? value.flatMap((each) => (typeof each === 'string' && cleanCell(each)) || [])
        : undefined;
    });
    if (objects.length === 0 || cells.some(Boolean)) table.columns.push({ header, cells });
  }

  addFields('', records);
  return tables;
}

/** Whether an object holds like records under their keys, as in `{ "FR": { … }, "DE": { … } }`. */
function isKeyedRecords(object: JsonObject): boolean {
  const records = [...object.values()];
  if (records.length < 2 || !records.every(isObject)) return false;
  const sharing = records.filter((record) => [...record.keys()].some((key) => records[0].has(key)));
  return sharing.length * 2 > records.length;
}

/** The tables in a JSON value: a list of records, lists under their names, records under their keys, or one record. */
export function jsonTables(name: string, file: string, json: Json): RawTable[] {
  if (Array.isArray(json)) return json.some(isObject) ? recordTables(name, file, json.filter(isObject)) : [];
  if (!isObject(json)) return [];
  if (isKeyedRecords(json)) {
    return recordTables(
      name,
      file,
      [...json].map(([key, record]) => withKey(key, record as JsonObject)),
    );
  }
  const parts = [...json].filter(
    ([key, value]) =>
      isRecordList(value) ||
      (isObject(value) && (json.size === 1 || WRAPPER.test(key) || isKeyedRecords(value))),
  );
  const isRecord =
    ['name', 'title', 'id'].some((key) => json.has(key)) && !parts.some(([key]) => WRAPPER.test(key));
  if (parts.length === 0 || isRecord) return recordTables(name, file, [json]);
  return parts.flatMap(([key, value]) => jsonTables(WRAPPER.test(key) ? name : key, file, value));
}
