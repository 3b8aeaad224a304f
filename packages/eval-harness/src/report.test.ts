import { expect, test } from 'vitest';
import { labelled, scriptedAnswerer, simulation } from '../fixtures/simulated-answerer.js';
import { evaluate, formatEvaluation, renderReport } from './index.js';

const { answerer, questions } = simulation(400);

test.each([formatEvaluation, renderReport])(
  "shows the paper's tables and the figures (%#)",
  async (render) => {
    const evaluation = await evaluate(answerer, questions);
    const text = render(evaluation);
    for (const table of [2, 3, 4, 5]) expect(text).toContain(`(Table ${table})`);
    expect(text).toContain(`${(evaluation.accuracy * 100).toFixed(1)}%`);
    expect(text).toContain(evaluation.auroc.toFixed(3));
    expect(text).toContain(evaluation.confidentErrors[0].question);
  },
);

test.each([0, 1, 2, 30])('shows no undefined figure for %d questions', async (count) => {
  const evaluation = await evaluate(answerer, questions.slice(0, count));
  expect(formatEvaluation(evaluation) + renderReport(evaluation)).not.toMatch(/NaN|null|undefined|Infinity/);
});

test('shows only the verdicts for a list of questions to decline', async () => {
  const text = formatEvaluation(
    await evaluate(
      answerer,
      questions.slice(0, 9).map(({ question }) => labelled(question)),
    ),
  );
  expect(text).toMatch(/To decline, not answered .* of 9/);
  expect(text).not.toMatch(/Accuracy|AUROC/);
});

test('the page holds three charts, and asks for nothing', async () => {
  const page = renderReport(await evaluate(answerer, questions));
  expect(page.match(/<svg/g)).toHaveLength(3);
  expect(page).not.toMatch(/<script|https?:|url\(|src=/);
});

test("users' text stays text", async () => {
  const text = '<img src=x>"\u001b[2J';
  const scripted = scriptedAnswerer({ [text]: { reading: [text, text] } });
  const thresholdFor = () => {
    throw new Error(text);
  };
  const evaluation = await evaluate({ ...scripted, thresholdFor }, [
    { ...labelled(text, [text, 'author']), source: text },
  ]);
  const page = renderReport(evaluation, { title: text });
  expect(page).not.toContain('<img');
  expect(page).toContain('&#60;img src=x&#62;&#34;');
  expect(formatEvaluation(evaluation)).not.toContain('\u001b');
});
