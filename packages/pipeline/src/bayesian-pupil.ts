import { BayesianScorer } from './bayesian-scorer.js';
import { Network } from './network.js';
import { PathBank } from './path-bank.js';
import type { Pupil } from './pupil.js';
import type { Course, Textbook } from './textbook.js';
import type { TrainOptions } from './train-options.js';
import { trainingStep, type Example } from './training-step.js';

export function bayesianPupil(
  { vocabulary, pathIds, examples, tuning }: Textbook,
  { settings }: Course,
  { kernels }: TrainOptions,
): Pupil<Example> {
  const network = new Network(kernels, settings, vocabulary);
  const bankOf = (samples: number) => new PathBank(network, pathIds.length, samples).encode(pathIds);
  return {
    ...{ vocabulary, examples, embedding: network.embedding, parameters: network.parameters },
    step: (batch, seed) => trainingStep(network, pathIds, batch, seed),
    scoreTuning() {
      const inputs = tuning.filter((example) => example !== undefined);
      const bank = bankOf(0);
      const scorer = new BayesianScorer(network, bank);
      const [{ encoderScores }, bonuses] = [scorer.score(inputs), scorer.bonuses(inputs)];
      bank.dispose();
      let [question, cell] = [0, 0];
      return tuning.map(
        (example) =>
          example && {
            right: example.right,
            scores: encoderScores[question++].map((score) => score + bonuses[cell++]),
          },
      );
    },
    finish: () => new BayesianScorer(network, bankOf(settings.samples)),
    dispose: () => network.dispose(),
  };
}
