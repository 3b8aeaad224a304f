import { importSources, readRows, type FileSource } from '@kbqa/kb-import';
import { fileSource, importFiles } from '@kbqa/kb-import/node';
import type { Fact, KbIndex } from '@kbqa/kb-index';
import { factsAbout, factText } from './fact-changes.js';
import { DELIMITED, fit, namesIn, type Contents, type Name } from './fit-contents.js';
import { columnOf } from './known-tables.js';
import type { SourceOptions } from './sources.js';
import { Spelling } from './spelling.js';

export interface ChangeFiles extends Pick<SourceOptions, 'names' | 'mapping' | 'languages' | 'graphs'> {
  add?: readonly string[];
  remove?: readonly string[];
}

/** Turns files into changes. A row of a table is replaced or removed whole, and a triple stands alone. */
export async function readChanges(
  kb: KbIndex,
  files: ChangeFiles,
): Promise<{ add: Fact[]; remove: Fact[]; names: Name[] }> {
  const spelling = new Spelling(kb);
  const read = async (paths: readonly string[] = []): Promise<Contents> => {
    const all: Contents[] = [];
    for (const file of paths) all.push(fit(await importOne(file, kb, spelling, files), file, kb, spelling));
    return {
      facts: all.flatMap(({ facts }) => facts),
      rows: new Set(all.flatMap(({ rows }) => [...rows])),
      names: all.flatMap(({ names }) => names),
    };
  };
  const [adding, removing] = [await read(files.add), await read(files.remove)];
  const existing = factsAbout(new Set([...adding.facts, ...removing.facts].map(([subject]) => subject)), kb);
  // Read alone, a file may type a value in another way. What the model has already keeps its type.
  const held = new Map(existing.map((fact) => [factText(fact), fact]));
  const asHeld = (fact: Fact): Fact => held.get(factText(fact)) ?? fact;

  const cellOf = ([subject, predicate]: Fact): string => JSON.stringify([subject, predicate]);
  const filled = new Set(adding.facts.map(cellOf));
  const isOverwritten = (fact: Fact): boolean =>
    filled.has(cellOf(fact)) && (adding.rows.has(fact[0]) || fact[2] === null);
  const removedRows = new Set(existing.map(([subject]) => subject).filter((id) => removing.rows.has(id)));

  const given = files.names === undefined ? [] : await readNames(files.names);
  const isNew = ([id, name]: Name): boolean => {
    const entity = kb.entity(id);
    return entity === undefined || !kb.names.given(entity).some((each) => each.name === name);
  };
  return {
    add: adding.facts.map(asHeld),
    remove: [
      ...removing.facts.filter(([subject]) => !removedRows.has(subject)).map(asHeld),
      ...existing.filter((fact) => removedRows.has(fact[0]) || isOverwritten(fact)),
    ],
    names: [...given, ...adding.names].filter(isNew),
  };
}

async function importOne(
  file: string,
  kb: KbIndex,
  spelling: Spelling,
  { mapping, languages, graphs }: ChangeFiles,
): Promise<KbIndex> {
  const source = fileSource(file);
  const imported =
    DELIMITED.test(file) && (await startsWithFact(source, kb, spelling))
      ? importSources([{ ...source, triples: true }])
      : importFiles([file], { mapping, languages, graphs });
  return (await imported).index;
}

/** One or two triples look like a table with a header, but the knowledge base can tell them apart. */
async function startsWithFact(source: FileSource, kb: KbIndex, spelling: Spelling): Promise<boolean> {
  for await (const [first] of readRows(source, { headerless: true })) {
    if (first?.cells.length !== 3) return false;
    const [subject, predicate] = first.cells;
    const isHeader = columnOf(
      subject.replaceAll(' ', '_'),
      kb.predicates.map(({ id }) => id),
    );
    return !isHeader && (spelling.predicate(predicate) ?? spelling.entity(subject)) !== undefined;
  }
  return false;
}

async function readNames(file: string): Promise<Name[]> {
  // An import needs one fact, and this one has no names.
  const placeholder = { name: 'placeholder.tsv', content: '-\t-\t', triples: true };
  return namesIn((await importSources([placeholder], { names: fileSource(file) })).index);
}
