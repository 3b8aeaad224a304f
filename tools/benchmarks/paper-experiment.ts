import { evaluate, type Evaluation } from '@kbqa/eval-harness';
import { train, type TrainOptions } from 'kbqa';
import { readSplit } from './asking.js';

/** Trains on a data set folder or the SimpleQuestions download, and gives the paper's Tables 2 to 5 on its test split. */
export async function paperExperiment(data: string, options: TrainOptions = {}): Promise<Evaluation> {
  const model = await train(data, { preset: 'paper', ...options });
  try {
    return await evaluate(model, await readSplit(data, 'test'), { fitOn: await readSplit(data, 'valid') });
  } finally {
    model.close();
  }
}
