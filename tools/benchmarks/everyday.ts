// Measures answers to questions in a user's own words, a fifth of which the manual does not answer.
//   tsx tools/benchmarks/everyday.ts --data DIR [--part choosing] [--threads N]
import { parseArgs } from 'node:util';
import { isRelevant, isRightAnswer } from '@kbqa/answerer';
import { indexManual } from '@kbqa/manual-qa/node';
import { auroc, expectedCalibrationError } from '@kbqa/uncertainty-metrics';
import { print } from './command.js';
import { partOf, readEverydayQuestions } from './manual-sets.js';

const text = { type: 'string' } as const;
const {
  data = '.',
  part,
  threads,
} = parseArgs({ options: { data: text, part: text, threads: text } }).values;

const results = [];
for (const { name, path, labels } of readEverydayQuestions(data, partOf(part))) {
  const manual = await indexManual([path], { threads: threads ? Number(threads) : undefined });
  for (const label of labels) {
    const answer = await manual.ask(label.question);
    results.push({
      isReadme: name.includes('/'),
      hasAnswer: label.relevant.length > 0,
      found: answer.sources.length > 0 && isRelevant(answer.sources[0], label),
      answered: answer.status === 'answered',
      right: isRightAnswer(answer, label),
      confidence: answer.confidence,
    });
  }
  await manual.close();
}

type Result = (typeof results)[number];
const shareOf = (among: Result[], has: (result: Result) => boolean) =>
  among.filter(has).length / among.length;

for (const [documents, some] of Object.entries({
  manuals: results.filter(({ isReadme }) => !isReadme),
  readmes: results.filter(({ isReadme }) => isReadme),
})) {
  if (some.length === 0) continue;
  const answerable = some.filter(({ hasAnswer }) => hasAnswer);
  const [confidences, rights] = [some.map(({ confidence }) => confidence), some.map(({ right }) => right)];
  print({
    documents,
    questions: some.length,
    answerable: answerable.length,
    firstSourceRight: shareOf(answerable, ({ found }) => found),
    answeredAndRight: shareOf(answerable, ({ answered, right }) => answered && right),
    wrongAmongAnswered: shareOf(
      some.filter(({ answered }) => answered),
      ({ right }) => !right,
    ),
    unanswerableNotAnswered: shareOf(
      some.filter(({ hasAnswer }) => !hasAnswer),
      ({ answered }) => !answered,
    ),
    auroc: auroc(confidences, rights),
    ece: expectedCalibrationError(confidences, rights),
  });
}
