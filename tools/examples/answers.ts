import assert from 'node:assert/strict';
import type { Answer } from 'kbqa';
import { run } from '../release/run.js';

const QUESTIONS = [
  'How much does Sencha cost?',
  'Which teas come from Japan?',
  'Who invented Assam?',
  'where is lapsang suchong from',
  'How many teas are from China?',
  'What is the price of coffee?',
];

/** What the library that is installed in `project` answers, with no bundler in between. */
export async function answersInNode(project: string, model: string): Promise<Answer[]> {
  const script = `
    import { open } from 'kbqa';
    const [folder, ...questions] = process.argv.slice(1);
    console.log(JSON.stringify(await (await open(folder)).askMany(questions)));`;
  const printed = await run(project, ['node', '--input-type=module', '--eval', script, model, ...QUESTIONS]);
  const answers = JSON.parse(printed) as Answer[];
  assert.deepEqual(
    answers[0].answers.map(({ name }) => name),
    ['7.90'],
  );
  assert.equal(answers[2].status, 'declined');
  return answers;
}

/** Numbers may differ in their last digits, since each JavaScript engine has its own `Math.exp`. */
export function assertSame(actual: unknown, expected: Answer): void {
  const round = (_: string, value: unknown) => (typeof value === 'number' ? Number(value.toFixed(6)) : value);
  const rounded = (answer: unknown): unknown => JSON.parse(JSON.stringify(answer, round));
  assert.deepEqual(rounded(actual), rounded(expected));
}
