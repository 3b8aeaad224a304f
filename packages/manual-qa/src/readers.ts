import type { SpanReader } from '@kbqa/checkpoints';
import type { Table } from '@kbqa/manual-import';
import type { RetrieverOptions } from '@kbqa/passage-retrieval';
import type { UnifiedQa } from './unified-qa.js';

/** Answers a question from a whole table. `TableModel` of `@kbqa/table-qa` is one. */
export interface TableReader {
  /** The text is empty if it has no answer. */
  answer(
    question: string,
    table: Pick<Table, 'header' | 'rows'>,
  ): Promise<{
    text: string;
    cells: readonly (readonly [row: number, column: number])[];
    probability: number;
    aggregation?: string;
  }>;
}

/** The models that find and read. Without a reader for a question, the answer is the manual's own words. */
export interface Readers extends RetrieverOptions {
  spanReader?: Pick<SpanReader, 'read'>;
  /** Says yes or no, and gives a second opinion on a span, and on whether a source answers at all. */
  generator?: Pick<UnifiedQa, 'answer' | 'confirm' | 'judge'>;
  tableReader?: TableReader;
}

/** A span, a cell, or a yes or no. */
export interface ShortAnswer {
  text: string;
  /** The sentence or rows that show it. */
  evidence: string;
  /** The reader's own probability. */
  certainty: number;
  readsWholeTable?: boolean;
}
