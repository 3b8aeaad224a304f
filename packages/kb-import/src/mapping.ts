import { InputError } from '@kbqa/kb-index';

/** How a column or predicate is worded. */
export interface Wording {
  label?: string;
  /** Other ways to ask for it. */
  aliases?: string[];
  unit?: string;
}

export interface ColumnMapping extends Wording {
  /** The table whose rows this column names, or `false` where it is no link. */
  link?: string | false;
  /** Keeps the cells as they are written, though they look like numbers or dates. */
  text?: boolean;
}

export interface TableMapping {
  /** What one row is: "product". With several words, the first is the main one. */
  type?: string | string[];
  /** Whether each row is an entity, or a subject, a predicate and an object. */
  as?: 'entities' | 'triples';
  headerLine?: number;
  key?: string;
  /** The column, or the columns joined by a space, that name a row. */
  name?: string | string[];
  /** Columns that hold other names. */
  aliases?: string[];
  /** Columns whose values are left out of the knowledge base. */
  private?: string[];
  /** Leaves out the whole table. */
  skip?: boolean;
  decimal?: '.' | ',';
  dateOrder?: 'day-first' | 'month-first';
  columns?: Record<string, ColumnMapping>;
}

/** Corrections to what import infers. Tables go by their file's name without its ending, or their sheet's. */
export interface Mapping {
  version?: 1;
  tables?: Record<string, TableMapping>;
  /** By id, for RDF and triples. */
  predicates?: Record<string, Wording & { private?: boolean; givesType?: boolean }>;
}

/** A mapping that is known to have the right shape, and the file to blame for the rest. */
export interface CheckedMapping extends Mapping {
  file: string;
}

export async function checkMapping(mapping: unknown, file: string): Promise<CheckedMapping> {
  const { z } = await import('zod');
  const text = z.string().trim().min(1);
  const texts = z.array(text);
  const oneOrMore = z.union([text, texts.min(1)], 'expected a text or a list of texts');
  const wording = { label: text, aliases: texts, unit: text };
  const link = z.union([text, z.literal(false)], 'expected the name of a table, or false');
  const table = z.strictObject({
    type: oneOrMore,
    as: z.enum(['entities', 'triples']),
    headerLine: z.int().positive(),
    key: text,
    name: oneOrMore,
    aliases: texts,
    private: texts,
    skip: z.boolean(),
    decimal: z.enum(['.', ',']),
    dateOrder: z.enum(['day-first', 'month-first']),
    columns: z.record(z.string(), z.strictObject({ ...wording, link, text: z.boolean() }).partial()),
  });
  const predicate = z.strictObject({ ...wording, private: z.boolean(), givesType: z.boolean() });
  const result = z
    .strictObject({
      version: z.literal(1),
      tables: z.record(z.string(), table.partial()),
      predicates: z.record(z.string(), predicate.partial()),
    })
    .partial()
    .safeParse(mapping);
  if (result.success) {
    checkDistinct(Object.keys(result.data.tables ?? {}), file);
    return { ...result.data, file };
  }
  const faults = result.error.issues.map(
    ({ path, message }) => `at ${path.join('.') || 'the top'}, ${message}`,
  );
  throw new InputError(`The mapping is not valid: ${faults.join('; ')}.`, { file });
}

/** Only the first entry of a table applies, and a second may be the one that keeps a column private. */
function checkDistinct(tables: readonly string[], file: string): void {
  for (const name of tables) {
    const first = tables.find((other) => sameName(other, name));
    if (first !== name) {
      throw new InputError(`The mapping's "${first}" and "${name}" are one table. Merge their entries.`, {
        file,
      });
    }
  }
}

/** Names match whatever their letter case, spaces and punctuation. */
export const sameName = (one: string, other: string): boolean => comparable(one) === comparable(other);

const comparable = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_.-]/g, '');

export const tableMapping = (mapping: Mapping, table: string): TableMapping =>
  Object.entries(mapping.tables ?? {}).find(([name]) => sameName(name, table))?.[1] ?? {};

/** A misspelt name must not pass, or a private column would be imported. */
export function notFound(what: string, name: string, choices: readonly string[], file: string): InputError {
  const listed = choices.slice(0, 40).join(', ') || 'none';
  return new InputError(`The mapping names "${name}", but there is no such ${what}. Found: ${listed}.`, {
    file,
  });
}
