import { InputError } from '@kbqa/kb-index';
import { provenSpelling, readColumn, type ColumnValues } from './column-values.js';
import { notFound, sameName, type ColumnMapping, type TableMapping } from './mapping.js';
import { knownValues, plainWords, type RawColumn, type RawTable } from './table.js';
import { splitUnit } from './units.js';

export interface Link {
  table: EntityTable;
  /** The target's row for each value. */
  rows: Map<string, number>;
  /** Whether the values are those of a private column, and so must not be shown. */
  isPrivate?: boolean;
}

export interface Column extends ColumnValues {
  header: string;
  label: string;
  /** Its distinct known values. */
  distinct: Set<string>;
  /** Whether no row has several values, and no value is in several rows. */
  isUnique: boolean;
  isPrivate: boolean;
  mapping: ColumnMapping;
  nested?: RawTable;
  link?: Link;
}

/** A table whose rows are entities. Its key, links and names are filled in by the steps that infer them. */
export interface EntityTable {
  raw: RawTable;
  /** What one row is: "product". */
  type: string;
  /** How its own headers may spell the type: "sales order", "salesorder" and "order". */
  typePrefixes: string[];
  columns: Column[];
  mapping: TableMapping;
  /** The column that the mapping names. It throws where there is none. */
  column(header: string): Column;
  key?: Column;
  /** Joined by a space, they give a row's main name. */
  nameColumns: Column[];
  aliasColumns: Column[];
}

export interface Inflector {
  singular(word: string): string;
  plural(word: string): string;
}

const BINARY = /^(0x|\\x)[\da-f]{64,}$|^data:[\w/+.-]+;base64,|^[\w+/]{256,}=*$/i;
/** What GeoJSON and common web APIs wrap a record's own fields in. */
const FIELD_WRAPPER = /^(properties|attributes|fields)\./;
const FILE_NOISE = /^(tbl|dim|my|all) |( (\d+|v\d+|final|copy|export|data|list|csv|json))+$/g;
/** Otherwise the last part of a dotted name is the type, as in `dbo.Products`. */
const DOTTED_NOISE = /(\.(\d[\d-]*|v\d+|final|copy|export))+$/i;
const NO_TYPE = /^(data|dataset|export|table|sheet\d*|book\d*|input|sample|file|untitled|\d+|.)$/;

function typeOf({ name, columns }: RawTable, inflector: Inflector): string {
  const words = plainWords(name.replace(DOTTED_NOISE, '').replace(/^.*\./, '') || name).replace(
    FILE_NOISE,
    '',
  );
  if (words && !NO_TYPE.test(words))
    return words.replace(/\S+(?= of |$)/, (word) => inflector.singular(word));
  const named = columns.slice(0, 2).map(({ header }) => /^(.+) (id|name)$/.exec(plainWords(header))?.[1]);
  return named.find((type) => type && !/^(first|last|full)$/.test(type)) ?? 'record';
}

/** Whether a name in the mapping stands for this column, or for the JSON object that holds it. */
const covers = (name: string, header: string) =>
  header.split('.').some((_, at, parts) => sameName(name, parts.slice(0, at + 1).join('.')));

export const isPrivateColumn = ({ header, repeats = header }: RawColumn, mapping: TableMapping): boolean =>
  mapping.private?.some((name) => covers(name, header) || covers(name, repeats)) ?? false;

/** Reads the values, labels and units of a table's columns. */
export function entityTable(
  raw: RawTable,
  mapping: TableMapping,
  context: { mappingFile: string; inflector: Inflector; notes: string[] },
): EntityTable {
  const { mappingFile, inflector, notes } = context;
  const missing = (name: string) =>
    notFound(
      `column in ${raw.name}`,
      name,
      raw.columns.map(({ header }) => header),
      mappingFile,
    );
  for (const name of mapping.private ?? []) {
    if (!raw.columns.some(({ header }) => covers(name, header))) throw missing(name);
  }
  const mappingOf = ({ header }: RawColumn): ColumnMapping =>
    Object.entries(mapping.columns ?? {}).find(([name]) => sameName(name, header))?.[1] ?? {};
  const spelling = provenSpelling(
    raw.columns
      .filter((column) => !mappingOf(column).text)
      .map(({ header, cells }) => ({ cells, label: plainWords(header.replace(FIELD_WRAPPER, '')) })),
  );

  const columns = raw.columns.flatMap((column): Column[] => {
    const { header, cells, nested } = column;
    const given = mappingOf(column);
    const isPrivate = isPrivateColumn(column, mapping);
    const known = knownValues(cells);
    if (known.length > 0 && known.every((text) => BINARY.test(text))) {
      if (!isPrivate) notes.push(`${raw.name}: ${header} is left out, as binary data.`);
      return [];
    }
    const title = header.replace(FIELD_WRAPPER, '');
    const decimal = known.some((text) => raw.storedFractions?.has(text)) ? '.' : mapping.decimal;
    const values: ColumnValues =
      given.text || nested
        ? { kind: 'code', cells }
        : readColumn(cells, plainWords(title), { ...mapping, decimal }, spelling);
    if (values.doubt && !isPrivate)
      notes.push(`${raw.name}: ${header} is kept as written, since ${values.doubt}.`);
    const { label, unit } = values.kind === 'number' ? splitUnit(title) : { label: plainWords(title) };
    const read = knownValues(values.cells);
    const distinct = new Set(read);
    const isUnique = distinct.size === read.length && !values.cells.some(Array.isArray);
    const givenUnit = given.unit ?? column.unit ?? values.unit ?? unit;
    return [
      { ...values, header, label, unit: givenUnit, distinct, isUnique, isPrivate, mapping: given, nested },
    ];
  });

  const inferredType = typeOf(raw, inflector);
  const [type] = [mapping.type ?? inferredType].flat();
  const prefixes = [inferredType, type.toLowerCase()].flatMap((words) => [
    words,
    words.replaceAll(' ', ''),
    words.replace(/.* /, ''),
  ]);
  const table: EntityTable = {
    raw,
    type,
    typePrefixes: prefixes,
    columns,
    mapping,
    nameColumns: [],
    aliasColumns: [],
    column(name) {
      const found =
        columns.find(({ header }) => header === name) ?? columns.find(({ header }) => sameName(name, header));
      if (!found) throw missing(name);
      return found;
    },
  };
  for (const name of Object.keys(mapping.columns ?? {})) {
    if (!raw.columns.some(({ header }) => sameName(name, header))) throw missing(name);
  }
  const shown = [mapping.name ?? [], mapping.aliases ?? []]
    .flat()
    .find((name) => table.column(name).isPrivate);
  if (shown)
    throw new InputError(`The column "${shown}" cannot be both private and a name.`, { file: mappingFile });
  return table;
}
