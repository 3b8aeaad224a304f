// Measures answers from manuals, and how often one manual's questions are declined by another.
//   tsx tools/benchmarks/manuals.ts --data DIR --work DIR [--set NAME] [--part choosing] [--threads N]
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import type { ManualAnswer, ManualQuestion } from '@kbqa/answerer';
import { evaluateManual, formatManualEvaluation, rougeL } from '@kbqa/eval-harness';
import { indexManual } from '@kbqa/manual-qa/node';
import { print } from './command.js';
import { documentsOf, MANUAL_SETS, partOf, readManualSet } from './manual-sets.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({
  options: { data: text, work: text, part: text, threads: text, set: { ...text, multiple: true } },
});
const { data = '.', work = '.', set: sets = MANUAL_SETS } = values;
const part = partOf(values.part);
const threads = values.threads ? Number(values.threads) : undefined;

const STRANGERS: Record<string, string[]> = {
  'emanual/smart-tv': ['manuals/stella.html', 'manuals/forest-hub.pdf', 'emanual/galaxy-s10/corpus.jsonl.gz'],
  'emanual/galaxy-s10': ['manuals/stella.html', 'manuals/forest-hub.pdf', 'emanual/smart-tv/corpus.jsonl.gz'],
  'aws-docs': ['emanual/smart-tv/corpus.jsonl.gz'],
};
const MOST_TO_A_STRANGER = 150;

const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

for (const set of sets) {
  const labels: ManualQuestion[] = (await readManualSet(data, set))[part];
  const manual = await indexManual([documentsOf(data, set, work)], {
    out: join(work, basename(set)),
    threads,
  });
  const answers = new Map<string, ManualAnswer>();
  const ask = manual.askMany.bind(manual);
  manual.askMany = async (questions) =>
    (await ask(questions)).map((answer) => (answers.set(answer.question, answer), answer));
  const evaluation = await evaluateManual(manual, labels);
  // Systems that never decline are scored on every question, so a declined one is also scored by its first source.
  const rougeOfAll = mean(
    labels.map((label) => {
      const { text, sources } = answers.get(label.question)!;
      return Math.max(...label.answers.map((answer) => rougeL(text || sources[0].text, answer)));
    }),
  );
  print({ set, part, ...manual.report, rougeOfAll });
  console.log(formatManualEvaluation(evaluation));
  await manual.close();

  const stride = Math.ceil(labels.length / MOST_TO_A_STRANGER);
  const questions = labels.filter((_, at) => at % stride === 0).map(({ question }) => question);
  for (const path of STRANGERS[set] ?? []) {
    const stranger = await indexManual([join(data, 'text', path)], {
      out: join(work, path.replaceAll('/', '-')),
      threads,
    });
    const declined = mean(
      (await stranger.askMany(questions)).map(({ status }) => Number(status === 'declined')),
    );
    print({ set, putTo: path, questions: questions.length, declined });
    await stranger.close();
  }
}
