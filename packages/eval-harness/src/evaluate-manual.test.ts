import { expect, test } from 'vitest';
import { evaluateManual, formatManualEvaluation, renderManualReport } from './index.js';

const SECTIONS = ['Reset', 'Battery', 'Pairing'].map((name) => ({
  id: `g#${name}`,
  document: 'g.md',
  section: `Guide > ${name}`,
  text: `About ${name}`,
}));
const [RESET, BATTERY, PAIRING] = SECTIONS;

const answered = (type, text, confidence, ...sources) => ({
  status: 'answered',
  doubt: null,
  answerable: true,
  type,
  text,
  confidence,
  sources,
});
const declined = (confidence, ...sources) => ({
  ...answered('descriptive', '', confidence, ...sources),
  status: 'declined',
  doubt: 'low-confidence',
});

const CASES = [
  ['reset?', ['reset'], ['hold power now'], answered('list', 'hold power', 0.9, RESET, BATTERY)],
  ['<b>how long</b>?', ['Battery'], ['two hours'], answered('factoid', 'ten days', 0.8, BATTERY)],
  ['pair?', ['g#Pairing'], [], answered('list', 'hold power', 0.7, RESET, PAIRING)],
  ['charge?', ['Battery'], ['plug in'], declined(0.4, BATTERY)],
  ['who won?', [], [], declined(0.1, RESET)],
];
const questions = CASES.map(([question, relevant, answers]) => ({ question, relevant, answers }));
const model = {
  askMany: async (asked) =>
    asked.map((question) => ({ calibrated: true, ...CASES.find(([own]) => own === question)[3] })),
  sections: (name) => SECTIONS.filter(({ id }) => id.toLowerCase().endsWith(name.toLowerCase())),
  thresholdFor(maxError) {
    if (maxError < 0.05) throw new Error('Too few labels.');
    return 0.85;
  },
};

test('measures sources, words, verdicts and confidence', async () => {
  const evaluation = await evaluateManual(model, questions);
  expect(evaluation).toMatchObject({
    accuracy: 0.5,
    retrieval: {
      firstSourceRight: { count: 3, of: 4 },
      anyOfFiveRight: { count: 4, of: 4 },
      ndcgAt10: { value: expect.closeTo((3 + 1 / Math.log2(3)) / 4, 9) },
    },
    text: { rougeL: { value: expect.closeTo(0.8 / 3, 9), of: 3 } },
    textAmongAnswered: { tokenF1: { value: expect.closeTo(0.4, 9), of: 2 } },
    verdicts: {
      answered: { count: 3, of: 5 },
      errorAmongAnswered: { count: 2, of: 3 },
      toDecline: { notAnswered: { count: 1, of: 1 } },
      byDoubt: { 'low-confidence': { count: 2 } },
    },
    byType: { list: { errorAmongAnswered: { count: 1, of: 2 } } },
    auroc: expect.closeTo(4 / 6, 9),
    certified: [
      { coverage: { count: 1 }, error: { count: 0 } },
      { certified: false, reason: 'Too few labels.' },
    ],
  });
  expect(evaluation.confidentErrors.map(({ confidence }) => confidence)).toEqual([0.8, 0.7]);
  expect(JSON.parse(JSON.stringify(evaluation))).toEqual(evaluation);
});

test('judges a declined question with only an answer by the words of its first source', async () => {
  const accuracyWith = async (answer) =>
    (await evaluateManual(model, [{ question: 'charge?', relevant: [], answers: [answer] }])).accuracy;
  expect([await accuracyWith('battery'), await accuracyWith('plug in')]).toEqual([1, 0]);
});

test('reports a label that names no section, and refuses a file of them', async () => {
  const misfit = { question: 'pair?', relevant: ['Bluetooth'], answers: [], source: 'q.csv:9' };
  expect(formatManualEvaluation(await evaluateManual(model, [...questions, misfit]))).toContain(
    '1 label, such as "Bluetooth" (q.csv:9)',
  );
  await expect(evaluateManual(model, [misfit])).rejects.toThrow(
    'q.csv:9: The manual has no section "Bluetooth"',
  );
});

test('reports in text and HTML, where a question stays text', async () => {
  const evaluation = await evaluateManual(model, questions);
  expect(formatManualEvaluation(evaluation)).toMatch(
    /First source right +75\.0%.*expected {2}Battery: two hours/s,
  );
  const page = renderManualReport(evaluation);
  expect(page).toContain('&#60;b&#62;how long');
  expect(page.match(/<svg/g)).toHaveLength(2);
  expect(page).not.toMatch(/NaN|undefined/);
});

test('stops when aborted', async () => {
  await expect(evaluateManual(model, questions, { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
});
