import { InputError, isInverse } from '@kbqa/kb-index';
import { readRows, type Row } from './delimited-rows.js';
import type { FactSink } from './fact-sink.js';
import type { FileSource } from './file-source.js';
import { freebaseId, isFreebaseUrl } from './freebase.js';
import { findHeader } from './grid-table.js';

const ROLE_HEADERS = [
  /^(subject|subj|s|head|source|entity|from)$/i,
  /^(predicate|pred|p|relation|relationship|rel|property|attribute)$/i,
  /^(object|obj|o|tail|target|value|to)$/i,
];

/** Where the subject, predicate and object stand, if this is a header that names them. */
export function tripleColumns(header: readonly string[]): number[] | undefined {
  const columns = ROLE_HEADERS.map((role) => header.findIndex((cell) => role.test(cell)));
  // Beside other columns, "source", "property" and "value" are ordinary headers.
  const standsAlone = header.filter(Boolean).length === 3 || /^predicate$/i.test(header[columns[1]] ?? '');
  return standsAlone && !columns.includes(-1) ? columns : undefined;
}

const hasExtraCells = (cells: string[], width: number): boolean =>
  cells.length > width && cells.slice(width).some((cell) => cell !== '');

/** Adds a fact for each row, with ids as they are spelled. */
export async function addTriples(
  file: string,
  batches: AsyncIterable<Row[]> | Iterable<Row[]>,
  sink: FactSink,
): Promise<void> {
  let [subjectAt, predicateAt, objectAt] = [0, 1, 2];
  let width = 3;
  let isFirstBatch = true;
  for await (let batch of batches) {
    const headerAt = isFirstBatch ? findHeader(batch.map(({ cells }) => cells)) : undefined;
    const columns = headerAt !== undefined && tripleColumns(batch[headerAt].cells);
    if (columns) {
      [subjectAt, predicateAt, objectAt] = columns;
      width = batch[headerAt].cells.length;
      batch = batch.slice(headerAt + 1);
    }
    isFirstBatch = false;
    for (const { cells, line } of batch) {
      if (cells[objectAt] === undefined || hasExtraCells(cells, width)) {
        throw new InputError(
          `This row has ${cells.length} ${cells.length === 1 ? 'column' : 'columns'}, but a fact has 3: ` +
            'subject, predicate and object. For an unknown object, keep the separator and leave the cell empty.',
          { file, line },
        );
      }
      const subject = cells[subjectAt];
      const predicate = cells[predicateAt];
      const object = cells[objectAt];
      if (!subject || !predicate) {
        throw new InputError(
          `This fact has no ${subject ? 'predicate' : 'subject'}. Fill it in, or remove the row if it is no fact.`,
          { file, line },
        );
      }
      if (isInverse(predicate)) {
        throw new InputError('A predicate cannot start with ^, which marks an inverse step. Rename it.', {
          file,
          line,
        });
      }
      if (isFreebaseUrl(subject)) addFreebaseFacts(subject, predicate, object, sink);
      else sink.addFact(subject, predicate, object || null);
    }
  }
}

/** Freebase's subsets put all of a predicate's objects on one line. */
function addFreebaseFacts(subjectUrl: string, predicateUrl: string, objects: string, sink: FactSink): void {
  const subject = freebaseId(subjectUrl);
  const predicate = freebaseId(predicateUrl);
  for (const object of isFreebaseUrl(objects) ? objects.split(/ +/) : [objects]) {
    sink.addFact(subject, predicate, freebaseId(object) || null);
  }
}

/** Adds the rows of a names file: an id and a name, the main name first. */
export async function addNames(source: FileSource, sink: FactSink): Promise<void> {
  let isFirstRow = true;
  for await (const batch of readRows(source, { headerless: true })) {
    for (const { cells, line } of batch) {
      const [id, name] = cells;
      if (cells.length < 2 || hasExtraCells(cells, 2) || id === '') {
        throw new InputError('A row of a names file has 2 columns: an id and a name.', {
          file: source.name,
          line,
        });
      }
      const isHeader = isFirstRow && /^(id|entity)$/i.test(id) && /^(name|label)$/i.test(name);
      isFirstRow = false;
      if (name !== '' && !isHeader) sink.addName(freebaseId(id), name);
    }
  }
}
