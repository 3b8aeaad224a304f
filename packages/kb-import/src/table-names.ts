import type { Column, EntityTable } from './entity-table.js';
import { isNamedCode, isNamedKey, ownLabel, squeezed } from './table-keys.js';

const NAME = /^((full|display|common|english)name|name(common|en|english)?|nom|nombre|nome|naam|名前|名称)$/;
const FIRST_NAME = /^((first|given|fore|f)name|(name)?first|namegiven|vorname)$/;
const LAST_NAME = /^((last|family|sur|l)name|(name)?last|namefamily|nachname)$/;
/** In order of preference, after a name and a person's names. The empty label is the type's own word. */
const LESSER_NAMES = [
  /^$/,
  /^(company|business|organi[sz]ation)(name)?$/,
  /^(title|label|headline)$/,
  /^username$/,
];
const ALIAS =
  /^(alias(es)?|aka|synonyms?|nicknames?|username|(official|short|long|other|alt|alternate|alternative)(names?|spellings?)|nameofficial)$/;
/** Columns that may differ in every row and yet name none. */
const NO_NAME =
  /\b(address|street|e ?mail|phone|fax|url|link|website|notes?|comments?|status|city|post(al)?|zip|password|token|hash)\b/;

const isShort = ({ distinct }: Column, length: number) =>
  [...distinct].every((text) => text.length <= length && !text.includes('://'));

const allHaveDigits = ({ distinct }: Column) => [...distinct].every((text) => /\d/.test(text));

/** Finds the columns that name a table's rows, and those that hold their other names. */
export function findNames(table: EntityTable): Pick<EntityTable, 'nameColumns' | 'aliasColumns'> {
  const { mapping, key, raw } = table;
  const usable = table.columns.filter(
    ({ isPrivate, link, distinct }) => !isPrivate && !link && distinct.size > 0,
  );
  const texts = usable.filter(({ kind }) => kind === 'text');
  const headed = (pattern: RegExp, among = texts) =>
    among.find(({ label }) => pattern.test(squeezed(label))) ??
    among.find((column) => pattern.test(squeezed(ownLabel(column, table))));
  const isVaried = ({ distinct }: Column) => distinct.size >= 0.8 * raw.rowCount;
  const [first, last] = [headed(FIRST_NAME), headed(LAST_NAME)];

  function infer(): (Column | undefined)[] {
    const name = headed(NAME, usable);
    const isFirstName = name && last && !first && ![...name.distinct].some((text) => text.includes(' '));
    if (name) return isFirstName ? [name, last] : [name];
    if (first && last) return [first, last];
    const lesser = LESSER_NAMES.map((pattern) => headed(pattern)).find(
      (column) => column && (isVaried(column) || ownLabel(column, table) === '' || column.label === 'title'),
    );
    if (lesser ?? first ?? last) return [lesser ?? first ?? last];
    const candidates = texts.filter(
      (column) => column !== key && isVaried(column) && isShort(column, 80) && !NO_NAME.test(column.label),
    );
    // In a table of "order id" and "customer name", the name is another thing's.
    const isKeyedByType = key && isNamedKey(key, table) && ownLabel(key, table) !== key.label;
    if (isKeyedByType) return [headed(/^(description|desc|model|subject)$/, candidates)];
    if (table.columns.filter(({ link, nested }) => link && !nested).length > 1) return [];
    return [
      candidates.find(({ label }) => /\b(name|title)\b/.test(label)) ??
        candidates.find((column) => !isNamedCode(column, table) && !allHaveDigits(column)) ??
        candidates.find((column) => !isNamedCode(column, table)),
    ];
  }

  const nameColumns = mapping.name
    ? [mapping.name].flat().map((name) => table.column(name))
    : infer().filter((column) => column !== undefined);
  if (mapping.aliases)
    return { nameColumns, aliasColumns: mapping.aliases.map((name) => table.column(name)) };

  // Many rows, each with its own capital letters, are codes whatever the header says.
  const looksLikeCodes = ({ distinct, label }: Column) =>
    distinct.size >= 20 &&
    !NO_NAME.test(label) &&
    [...distinct].every((text) => /^[A-Z][A-Z\d-]+$/.test(text));
  const codeOfName = `${nameColumns[0]?.label.replace(/ name$/, '')} code`;
  const isCode = (column: Column) =>
    column.isUnique &&
    isShort(column, 20) &&
    (isNamedCode(column, table) || column === key || column.label === codeOfName || looksLikeCodes(column)) &&
    [...column.distinct].every((text) => /\p{L}/u.test(text) || (column.kind === 'code' && text.length > 3));
  const aliasColumns = usable.filter(
    (column) =>
      !(nameColumns.length === 1 && column === nameColumns[0]) &&
      (column === first ||
        column === last ||
        nameColumns.includes(column) ||
        headed(ALIAS, [column]) ||
        isCode(column)),
  );
  return { nameColumns, aliasColumns };
}

/** A row's main name, where its name columns hold one. */
export function nameOfRow({ nameColumns }: EntityTable, row: number): string {
  const parts = nameColumns.map(({ cells }) => [cells[row] ?? []].flat().at(0));
  return parts.filter(Boolean).join(' ').replace(/\s+/g, ' ');
}
