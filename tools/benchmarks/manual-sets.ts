import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ManualQuestion } from '@kbqa/answerer';
import { readManualQuestions } from '@kbqa/eval-harness/node';
import { readLines } from './text-sets.js';

export const MANUAL_SETS = ['emanual/smart-tv', 'emanual/galaxy-s10', 'aws-docs'];

type Part = 'choosing' | 'reported';

export function partOf(name = 'reported'): Part {
  if (name === 'choosing' || name === 'reported') return name;
  throw new Error('--part must be choosing or reported.');
}

/** These sets have no training split. Settings are chosen on every third question, and the rest are reported. */
export async function readManualSet(data: string, set: string) {
  const questions = await readManualQuestions(join(data, 'text', set, 'questions.jsonl.gz'));
  return {
    choosing: questions.filter((_, at) => at % 3 === 0),
    reported: questions.filter((_, at) => at % 3 !== 0),
  };
}

/** The path of a set's documents. An archive is unpacked into the working folder. */
export function documentsOf(data: string, set: string, work: string): string {
  if (set !== 'aws-docs') return join(data, 'text', set, 'corpus.jsonl.gz');
  const folder = join(work, 'aws-documents');
  mkdirSync(folder, { recursive: true });
  execFileSync('tar', ['-xzf', join(data, 'text', set, 'docs.tar.gz'), '-C', folder]);
  return folder;
}

/** Model-labelled questions in a user's own words, by manual. A name with a folder is an installed package's README. */
export function readEverydayQuestions(data: string, part: Part) {
  const labels = readLines<ManualQuestion & { manual: string }>(
    join(import.meta.dirname, 'everyday-questions', `${part}.jsonl`),
  );
  return [...new Set(labels.map(({ manual }) => manual))].map((name) => ({
    name,
    path: join(
      name.includes('/') ? join(import.meta.dirname, '../../node_modules') : join(data, 'text/manuals'),
      name,
    ),
    labels: labels.filter(({ manual }) => manual === name),
  }));
}
