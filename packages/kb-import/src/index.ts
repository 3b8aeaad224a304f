export { readRows, type Row, type RowOptions } from './delimited-rows.js';
export { readBytes, readText, readWholeText, type FileSource } from './file-source.js';
export type { RdfSyntax } from './formats.js';
export { freebaseId } from './freebase.js';
export {
  importSources,
  type ImportOptions,
  type ImportProgress,
  type ImportResult,
  type Source,
} from './import-sources.js';
export type { ColumnMapping, Mapping, TableMapping, Wording } from './mapping.js';
export { parseRdf, type ParseRdfOptions } from './parse-rdf.js';
export type { RdfSource } from './rdf-source.js';
export { readSheets, type Sheet } from './xlsx-grids.js';
