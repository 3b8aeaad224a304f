import { createReadStream, existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { findSplit, readQuestions } from '@kbqa/eval-harness/node';
import { InputError, type KnowledgeBase, type LabelledQuestion } from '@kbqa/kb-index';
import { parseWordings, type UserWordings } from '@kbqa/question-gen';
import { isDataSet, type Sources } from './sources.js';

/** A file of labelled questions, or the questions themselves. */
export type Questions = string | readonly LabelledQuestion[];

export interface QuestionOptions {
  /** Labelled questions to learn from. The default is a data set folder's `train`, or else none. */
  questions?: Questions;
  /** Labelled questions for early stopping, calibration and `maxError`. The default is a data set's `valid`. */
  valid?: Questions;
}

/** What was given, or else the splits of the data set folders among the sources. Never their `test`. */
export function chooseQuestions(sources: Sources, given: QuestionOptions): [Questions[], Questions[]] {
  const dataSets = [sources].flat().filter(isDataSet);
  const choose = (questions: Questions | undefined, split: 'train' | 'valid'): Questions[] =>
    questions === undefined ? dataSets.flatMap((folder) => findSplit(folder, split) ?? []) : [questions];
  const [train, valid] = [choose(given.questions, 'train'), choose(given.valid, 'valid')];

  const identity = (questions: Questions) => (typeof questions === 'string' ? resolve(questions) : questions);
  const both = valid.find((questions) => train.map(identity).includes(identity(questions)));
  if (both?.length) {
    throw new InputError(
      'The same questions cannot both train a model and validate it. Give other questions as valid.',
      { file: typeof both === 'string' ? both : undefined },
    );
  }
  return [train, valid];
}

export async function loadQuestions(parts: Questions[], kb: KnowledgeBase): Promise<LabelledQuestion[]> {
  const load = async (part: Questions) => (typeof part === 'string' ? readQuestions(part, { kb }) : part);
  return (await Promise.all(parts.map(load))).flat();
}

/** Finds a misspelt name at once, and not after a large knowledge base has been read. */
export function checkFiles(inputs: readonly unknown[]): void {
  for (const file of inputs) {
    if (typeof file !== 'string') continue;
    if (!existsSync(file)) throw new InputError('There is no such file.', { file });
    if (statSync(file).isDirectory())
      throw new InputError('This is a folder, where a file is needed.', { file });
  }
}

export async function readWordings(file: string): Promise<UserWordings> {
  const text = new TextDecoder().decode(await readFile(file));
  try {
    return parseWordings(JSON.parse(text), file);
  } catch (cause) {
    if (!(cause instanceof SyntaxError)) throw cause;
    // JSON.parse gives no position for some faults.
    const { visit } = await import('jsonc-parser');
    let line: number | undefined;
    visit(text, { onError: (_code, _offset, _length, at) => (line ??= at + 1) }, { disallowComments: true });
    throw new InputError('This is not valid JSON. Check its quotes, commas and brackets.', {
      file,
      line,
      cause,
    });
  }
}

/** A file's lines, from the start each time they are asked for. */
export const linesOf = (file: string): AsyncIterable<string> => ({
  async *[Symbol.asyncIterator]() {
    const input = createReadStream(file);
    try {
      yield* createInterface({ input, crlfDelay: Infinity });
    } finally {
      input.destroy();
    }
  },
});
