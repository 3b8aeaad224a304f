import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { readText } from '@kbqa/kb-import';
import { fileSource } from '@kbqa/kb-import/node';
import { InputError } from '@kbqa/kb-index';

/** The questions of a file that has one a line, as text or as the JSON that `ask --json` writes. */
export async function readLog(file: string): Promise<string[]> {
  const questions: string[] = [];
  let line = 0;
  for await (const raw of createInterface({
    input: Readable.from(readText(fileSource(file))),
    crlfDelay: Infinity,
  })) {
    line++;
    const text = raw.trim();
    if (text.startsWith('{"')) questions.push(questionOf(text, { file, line }));
    else if (text !== '') questions.push(text);
  }
  if (questions.length === 0) throw new InputError('There are no questions here.', { file });
  return questions;
}

function questionOf(json: string, where: { file: string; line: number }): string {
  let question: unknown;
  try {
    ({ question } = JSON.parse(json) as { question?: unknown });
  } catch (cause) {
    throw new InputError('This line is not valid JSON. If it was cut short, remove it.', { ...where, cause });
  }
  if (typeof question !== 'string') throw new InputError('This line of JSON has no "question".', where);
  return question.trim();
}
