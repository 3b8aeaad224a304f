import { expect, it } from 'vitest';
import { byInformation } from './informative.js';

/** Each row is a question that ends in a one-letter name, its Um and its unexplained words. */
function rank(rows, corrections = []) {
  const answerOf = (question) => {
    const [, model, ...unexplained] = rows.find(([text]) => text === question);
    const mention = { start: question.length - 1, end: question.length };
    const readings = model === undefined ? [] : [{ mention }];
    return { question, readings, unexplained, confidence: 0.5, uncertainty: { model } };
  };
  const recipe = new TextEncoder().encode(JSON.stringify({ train: [], valid: [], corrections }));
  const model = { parts: { recipe }, askMany: async (questions) => questions.map(answerOf) };
  return byInformation(
    model,
    rows.map(([question]) => question),
  );
}

it('puts high Um first, repeated wordings later, and questions with no entity last', async () => {
  const rows = [['hello'], ['size of a', 0.1], ['price of a', 0.3], ['price of b', 0.4]];
  expect(await rank(rows)).toEqual(['price of b', 'size of a', 'price of a', 'hello']);
});

it('asks about each unexplained word once before it returns to any', async () => {
  const rows = [
    ['folk in a', 0.3, 'folk'],
    ['folk of a', 0.2, 'folk'],
    ['how big is a', 0.1, 'big'],
  ];
  expect(await rank(rows)).toEqual(['folk in a', 'how big is a', 'folk of a']);
});

it('drops repeats, empty lines and questions with a label', async () => {
  const rows = [['size of a', 0.1], ['Size  of A', 0.1], [''], ['price of a', 0.3]];
  expect(await rank(rows, [{ question: 'Price of a?' }])).toEqual(['size of a']);
});
