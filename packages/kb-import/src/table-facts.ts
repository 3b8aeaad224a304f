import { InputError, type Literal } from '@kbqa/kb-index';
import { datatypeOf } from './column-values.js';
import type { Column, EntityTable, Inflector, Link } from './entity-table.js';
import type { FactSink } from './fact-sink.js';
import { inferTables } from './infer-tables.js';
import type { CheckedMapping } from './mapping.js';
import { joinColumns } from './table-links.js';
import { joinNote, tableNote } from './table-notes.js';
import { describeColumn, holdsEntities, predicateIds, TYPE_PREDICATE } from './table-predicates.js';
import { entitiesOfRows, withoutSpaces, type RowEntities } from './table-rows.js';
import { plainWords, valuesOf, type RawTable } from './table.js';

/** Writes the facts and names of tables whose keys, names and links are known. */
class TableWriter {
  private readonly entities: Map<EntityTable, RowEntities>;
  private readonly rowNames = new Set<string>();

  constructor(
    tables: EntityTable[],
    private readonly sink: FactSink,
  ) {
    this.entities = entitiesOfRows(tables);
  }

  addRows(inflector: Inflector): void {
    for (const [{ type, mapping }, rows] of this.entities) {
      const typeId = withoutSpaces(`type/${type}`);
      const typeNames = [mapping.type ?? type].flat().flatMap((name) => [name, inflector.plural(name)]);
      for (const name of new Set(typeNames)) this.sink.addName(typeId, name);
      rows.ids.forEach((id, row) => {
        const names = rows.namesOf(row);
        for (const name of names) this.sink.addName(id, name);
        if (names.length > 0) this.rowNames.add(names[0]);
        else this.sink.addName(id, rows.describe(row), { searchable: false });
        this.sink.addFact(id, TYPE_PREDICATE, typeId);
      });
    }
  }

  addColumn(table: EntityTable, column: Column, predicate: string): void {
    const { link, kind, cells } = column;
    const asEntities = holdsEntities(column, table);
    const objectOf = (text: string): string | Literal | null => {
      if (link) return this.linked(link, text) ?? (link.isPrivate ? null : { text });
      // A value spelled like a row's name stays text, so that it does not compete with that row.
      return asEntities && !this.rowNames.has(text) ? text : { text, datatype: datatypeOf(kind, text) };
    };
    this.entities.get(table)?.ids.forEach((id, row) => {
      const values = valuesOf(cells[row]);
      if (values.length === 0) this.sink.addFact(id, predicate, null);
      // A list of numbers, such as a position, has an order and may repeat itself.
      else if (values.length > 1 && kind === 'number' && !link)
        this.sink.addFact(id, predicate, { text: values.join(', ') });
      else for (const text of values) this.sink.addFact(id, predicate, objectOf(text));
    });
    this.sink.describePredicate(predicate, describeColumn(column, table));
  }

  addJoin(table: EntityTable, [from, to]: [Column, Column]): void {
    const predicate = withoutSpaces(table.raw.name);
    const idsIn = ({ link, cells }: Column, row: number) =>
      valuesOf(cells[row]).flatMap((text) => (link && this.linked(link, text)) ?? []);
    for (let row = 0; row < table.raw.rowCount; row++) {
      for (const subject of idsIn(from, row)) {
        for (const object of idsIn(to, row)) this.sink.addFact(subject, predicate, object);
      }
    }
    const { label, aliases = [] } = describeColumn(to, table);
    this.sink.describePredicate(predicate, { label, aliases: [...aliases, plainWords(table.raw.name)] });
  }

  private linked({ table, rows }: Link, text: string): string | undefined {
    const row = rows.get(text);
    return row === undefined ? undefined : this.entities.get(table)?.ids[row];
  }
}

/** Adds an entity for each row and a fact for each cell, and returns notes on what was inferred. */
export async function addTableFacts(
  raw: RawTable[],
  mapping: CheckedMapping,
  sink: FactSink,
): Promise<string[]> {
  const { default: inflector } = await import('pluralize');
  const remarks: string[] = [];
  const all = inferTables(raw, mapping, inflector, remarks);
  const joins = new Map(all.map((table) => [table, joinColumns(table, all)]));
  const tables = all.filter((table) => !joins.get(table));
  const joinIds = all.filter((table) => joins.get(table)).map(({ raw }) => withoutSpaces(raw.name));
  const predicates = predicateIds(tables, [TYPE_PREDICATE, ...joinIds]);

  const writer = new TableWriter(tables, sink);
  writer.addRows(inflector);
  // "What type is Pikachu?" asks for the user's own column of that name, where there is one.
  const hasOwnType = [...predicates.keys()].some(({ label }) => label === 'type');
  sink.describePredicate(TYPE_PREDICATE, { label: hasOwnType ? 'table' : 'type', givesType: true });

  const notes = all.map((table) => {
    const join = joins.get(table);
    if (join) writer.addJoin(table, join);
    for (const column of table.columns) {
      const predicate = predicates.get(column);
      if (predicate === undefined) continue;
      // By now the column may have given ids and names, which hiding its facts would leave behind.
      if (sink.isPrivate(predicate)) {
        throw new InputError(
          `"${predicate}" is a column. List it under tables.${table.raw.name}.private instead.`,
          { file: mapping.file },
        );
      }
      writer.addColumn(table, column, predicate);
    }
    return join ? joinNote(table, join) : tableNote(table);
  });
  return [...notes, ...remarks];
}
