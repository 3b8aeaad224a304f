export { readRows, type Row, type RowOptions } from './delimited-rows.js';
export { readText, type FileSource } from './file-source.js';
export { freebaseId } from './freebase.js';
export {
  importSources,
  type ImportOptions,
  type ImportProgress,
  type ImportResult,
} from './import-sources.js';
