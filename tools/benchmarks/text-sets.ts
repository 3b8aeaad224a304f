import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

/** The records of a JSON Lines file, plain or gzipped. */
export const readLines = <Row>(file: string): Row[] =>
  (file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file))
    .toString()
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Row);

export interface CorpusRecord {
  id: string;
  title: string;
  text: string;
}

export interface SetQuestion {
  id: string;
  question: string;
  relevant: string[];
  answers: string[];
  split: string;
  type?: string;
}

export const readRetrievalSet = (folder: string) => ({
  corpus: readLines<CorpusRecord>(join(folder, 'corpus.jsonl.gz')),
  questions: readLines<SetQuestion>(join(folder, 'questions.jsonl.gz')),
});
