import { findSplit, readQuestions } from '@kbqa/eval-harness/node';
import { open, type LabelledQuestion } from 'kbqa';
import { quantile } from './command.js';

export async function readSplit(
  data: string,
  split: 'train' | 'valid' | 'test',
): Promise<LabelledQuestion[]> {
  const file = findSplit(data, split);
  if (!file) throw new Error(`${data} has no ${split} questions.`);
  return readQuestions(file);
}

const BATCH = 256;

/**
 * Times a saved model through the library. Each measure opens the model afresh, warms it on other questions, and
 * asks each question once, so no cache has met it before.
 */
export async function timeAsking(
  folder: string,
  threads: number,
  warmUp: readonly string[],
  questions: readonly string[],
  singles = 1000,
) {
  let model = await open(folder, { threads });
  await model.askMany(warmUp);
  const start = performance.now();
  for (let first = 0; first < questions.length; first += BATCH)
    await model.askMany(questions.slice(first, first + BATCH));
  const batchQuestionsPerSecond = (1000 * questions.length) / (performance.now() - start);
  model.close();

  model = await open(folder, { threads });
  for (const question of warmUp) await model.ask(question);
  const times: number[] = [];
  for (const question of questions.slice(0, singles)) {
    const asked = performance.now();
    await model.ask(question);
    times.push(performance.now() - asked);
  }
  model.close();
  return { batchQuestionsPerSecond, latencyMsP50: quantile(times, 0.5), latencyMsP99: quantile(times, 0.99) };
}
