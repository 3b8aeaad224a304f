import { InputError } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { openDelimited, type Row } from './delimited-rows.js';
import type { FactSink } from './fact-sink.js';
import { splitFileName, type FileSource } from './file-source.js';
import { EXTENSIONS, formatOf } from './formats.js';
import { tableFromGrid, type Grid } from './grid-table.js';
import { jsonTables } from './json-tables.js';
import { tableMapping, type CheckedMapping } from './mapping.js';
import { parseJsonLd } from './parse-json-ld.js';
import { JsonObject, type Json } from './parse-json.js';
import { defaultBaseIri, parseRdf } from './parse-rdf.js';
import { RdfGraph } from './rdf-graph.js';
import { forEachQuad, type RdfSource } from './rdf-source.js';
import { isWikidataJson, readJsonValue, tripleRows } from './read-json.js';
import { holdsTriples } from './table-shape.js';
import type { RawTable } from './table.js';
import { addTriples, tripleColumns } from './triples.js';
import { readXlsxGrids } from './xlsx-grids.js';

const DEFAULT_GRAPH = 'default';

/** Reads sources of any format. Triples go straight to the sink; RDF and tables wait, since they bear on each other. */
export class SourceReader {
  readonly graph = new RdfGraph();
  readonly tables: RawTable[] = [];
  /** Of every table met, those of triples and those skipped too. */
  readonly tableNames: string[] = [];
  readonly graphNames = new Set<string>();
  readonly notes: string[] = [];

  constructor(
    private readonly sink: FactSink,
    private readonly mapping: CheckedMapping,
    private readonly options: { graphs?: readonly string[]; hasNames: boolean; signal?: AbortSignal },
  ) {}

  readQuads(source: RdfSource): Promise<void> {
    return forEachQuad(source, this.quadReader());
  }

  async readFile(source: FileSource): Promise<void> {
    const format = formatOf(source.name);
    if (source.triples || format === 'delimited') return this.readDelimited(source);
    if (format === 'JSON' || format === 'JSON Lines') return this.readJson(source, format === 'JSON Lines');
    if (format === 'XLSX') {
      for (const grid of await readXlsxGrids(source, this.notes)) await this.addGrid(grid);
      return;
    }
    if (format) return parseRdf(source, this.quadReader());
    throw new InputError(
      `The name's ending does not tell a known format. Use one of: ${EXTENSIONS.join(', ')}; each may add .gz.`,
      { file: source.name },
    );
  }

  private quadReader(): (quad: Quad) => void {
    const read = this.graph.reader();
    const { graphs, signal } = this.options;
    return (quad) => {
      signal?.throwIfAborted();
      if (!graphs?.length) return read(quad);
      const name = quad.graph.value || DEFAULT_GRAPH;
      this.graphNames.add(name);
      if (graphs.includes(name)) read(quad);
    };
  }

  /** What to read a table as. */
  private shapeOf(name: string, looksLikeTriples: () => boolean): 'entities' | 'triples' | 'skipped' {
    this.tableNames.push(name);
    const { skip, as, private: withheld = [] } = tableMapping(this.mapping, name);
    const shape = skip ? 'skipped' : (as ?? (looksLikeTriples() ? 'triples' : 'entities'));
    if (shape === 'triples' && withheld.length > 0) {
      throw new InputError(`${name} holds triples, not columns. Mark what is private under "predicates".`, {
        file: this.mapping.file,
      });
    }
    return shape;
  }

  private async readDelimited(source: FileSource): Promise<void> {
    const name = splitFileName(source.name).stem;
    if (tableMapping(this.mapping, name).skip) return void this.tableNames.push(name);
    const { sample, separator, rows } = await openDelimited(source);
    const goesWithNames = this.options.hasNames && separator === '\t' && sample[0]?.length === 3;
    const shape = this.shapeOf(
      name,
      () => source.triples ?? (goesWithNames || holdsTriples(name, sample, separator)),
    );

    if (shape === 'triples') {
      if (!source.triples) this.notes.push(`${name}: read as triples of subject, predicate and object.`);
      return addTriples(source.name, rows({ headerless: true }), this.sink);
    }
    const all: Row[] = [];
    for await (const batch of rows()) for (const row of batch) all.push(row);
    this.addTable({ name, file: source.name, rows: all });
  }

  private async addGrid(grid: Grid): Promise<void> {
    const sample = grid.rows.slice(0, 1000).map(({ cells }) => cells);
    const shape = this.shapeOf(grid.name, () => holdsTriples(grid.name, sample));
    if (shape === 'entities') this.addTable(grid);
    if (shape !== 'triples') return;
    this.notes.push(`${grid.name}: read as triples of subject, predicate and object.`);
    await addTriples(grid.file, [grid.rows], this.sink);
  }

  private addTable(grid: Grid): void {
    if (grid.rows.length === 0) throw new InputError('This file is empty.', { file: grid.file });
    const table = tableFromGrid(grid, tableMapping(this.mapping, grid.name).headerLine, this.notes);
    if (table.rowCount > 0) this.tables.push(table);
    else this.notes.push(`${grid.name}: left out, since it has no rows below its header.`);
  }

  private async readJson(source: FileSource, isLines: boolean): Promise<void> {
    const { name: file } = source;
    const name = splitFileName(file).stem;
    const { json, text, storedFractions } = await readJsonValue(source, isLines);
    const first = Array.isArray(json) ? json[0] : json;
    if (text && first instanceof JsonObject && (first.has('@context') || first.has('@graph'))) {
      return parseJsonLd(text, file, defaultBaseIri(file), this.quadReader());
    }
    if (isWikidataJson(first)) {
      throw new InputError(
        "Wikidata's JSON is not supported. Download the same entities as Turtle or N-Triples.",
        { file },
      );
    }
    if (Array.isArray(json) && json.length > 0 && json.every((row) => Array.isArray(row))) {
      const cellsOf = (row: Json[]) => row.map((cell) => (typeof cell === 'string' ? cell.trim() : ''));
      return this.addGrid({
        name,
        file,
        rows: json.map((row, at) => ({ cells: cellsOf(row), line: at + 1 })),
        storedFractions,
      });
    }
    for (const table of jsonTables(name, file, json)) {
      table.storedFractions = storedFractions;
      const headers = table.columns.map(({ header }) => header);
      const isFlat = table.columns.every(({ nested }) => !nested);
      if (this.shapeOf(table.name, () => isFlat && tripleColumns(headers) !== undefined) !== 'triples')
        this.tables.push(table);
      else await addTriples(file, [tripleRows(table)], this.sink);
    }
  }
}
