import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileSource } from '@kbqa/kb-import/node';
import type { LabelledQuestion } from '@kbqa/kb-index';
import { parseManualQuestions, type ManualLabel } from './parse-manual-questions.js';
import { parseQuestions, type ParseOptions } from './parse-questions.js';

export type Split = 'train' | 'valid' | 'test';

const bytesOf = (file: string): Promise<Uint8Array> =>
  buffer(fileSource(file).content as AsyncIterable<Uint8Array>);

/** Reads a file of questions, plain or gzipped. */
export async function readQuestions(
  file: string,
  options: Omit<ParseOptions, 'file'> = {},
): Promise<LabelledQuestion[]> {
  return parseQuestions(await bytesOf(file), { ...options, file });
}

/** Reads questions about a manual from JSON Lines, JSON, CSV or TSV, plain or gzipped, or from XLSX. */
export async function readManualQuestions(file: string): Promise<ManualLabel[]> {
  return parseManualQuestions(await bytesOf(file), { file });
}

/** The file of one split in a data set folder, or in the original SimpleQuestions folder. */
export function findSplit(folder: string, split: Split): string | undefined {
  return [`${split}.tsv`, `${split}.csv`, `annotated_fb_data_${split}.txt`]
    .flatMap((name) => [join(folder, name), join(folder, `${name}.gz`)])
    .find((file) => existsSync(file));
}
