import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileSource } from '@kbqa/kb-import/node';
import type { LabelledQuestion } from '@kbqa/kb-index';
import { parseQuestions, type ParseOptions } from './parse-questions.js';

export type Split = 'train' | 'valid' | 'test';

/** Reads a file of questions, plain or gzipped. */
export async function readQuestions(
  file: string,
  options: Omit<ParseOptions, 'file'> = {},
): Promise<LabelledQuestion[]> {
  const bytes = await buffer(fileSource(file).content as AsyncIterable<Uint8Array>);
  return parseQuestions(bytes, { ...options, file });
}

/** The file of one split in a data set folder, or in the original SimpleQuestions folder. */
export function findSplit(folder: string, split: Split): string | undefined {
  return [`${split}.tsv`, `${split}.csv`, `annotated_fb_data_${split}.txt`]
    .flatMap((name) => [join(folder, name), join(folder, `${name}.gz`)])
    .find((file) => existsSync(file));
}
