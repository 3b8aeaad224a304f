import { UNKNOWN } from '@kbqa/bayesian-bilstm/fused';
import { chooseWeights, GraphSpace, keqaStep, scoresOf, trainTransE, type KeqaExample } from '@kbqa/keqa';
import { InputError, KbIndex, type KnowledgeBase } from '@kbqa/kb-index';
import { deriveSeed } from '@kbqa/training';
import { keqaExamples } from './keqa-examples.js';
import { KeqaScorer, predicatesOf } from './keqa-scorer.js';
import { prepareTrials } from './keqa-trials.js';
import type { Enrol, Pupil } from './pupil.js';
import type { KeqaSettings } from './settings.js';
import type { Course } from './textbook.js';
import type { TrainOptions } from './train-options.js';

/** Refuses at once what it cannot train on. All pupils share one embedding of the graph. */
export function enrolKeqa(kb: KnowledgeBase, keqa: KeqaSettings): Enrol {
  if (!(kb instanceof KbIndex)) {
    throw new InputError(
      'KEQA embeds every fact, so it cannot train on a SPARQL endpoint. Train on a dump of the facts, or use the default preset.',
    );
  }
  let space: GraphSpace | undefined;
  return async (textbook, course, options): Promise<Pupil<KeqaExample>> => {
    const { kernels, signal } = options;
    const { settings } = course;
    space ??= await embed(kb, keqa, course, options);
    const { vocabulary, examples } = await keqaExamples(textbook, course, space);
    const scorer = new KeqaScorer(kernels, { ...settings, keqa }, vocabulary, space);
    const trials = await prepareTrials(scorer, textbook.reader, course.tuning);
    const stepOptions = { ...keqa, wordDropout: settings.wordDropout, unknown: vocabulary.id(UNKNOWN) };
    return {
      ...{ vocabulary, examples, embedding: scorer.keqa.embedding, parameters: scorer.keqa.parameters },
      step: (batch, seed) => keqaStep(scorer.keqa, batch, seed, stepOptions),
      scoreTuning: () =>
        trials().map(({ terms, priors }) =>
          scoresOf(terms, keqa.weights).map((score, cell) => score + priors[cell]),
        ),
      sources: () => [
        ...scorer.keqa.space.weights.map(({ values }) => values),
        ...examples.map(({ tokens }) => tokens),
      ],
      async finish() {
        const measured = trials();
        if (measured.length === 0) return scorer;
        const weights = await chooseWeights(measured, {
          kernels,
          signal,
          start: keqa.weights,
          hiding: settings.hiding,
        });
        scorer.settings = { ...settings, keqa: { ...keqa, weights } };
        return scorer;
      },
      dispose: () => scorer.dispose(),
    };
  };
}

async function embed(
  kb: KbIndex,
  keqa: KeqaSettings,
  { settings, curriculum }: Course,
  { kernels, onProgress, signal }: TrainOptions,
): Promise<GraphSpace> {
  const transE = await trainTransE(kb, {
    ...{ ...keqa.transE, kernels, signal },
    seed: deriveSeed(settings.seed, 'graph'),
    onProgress: ({ done, total }) => onProgress?.({ stage: 'Embedding the facts', done, total }),
  });
  const space = GraphSpace.from(transE, predicatesOf(curriculum.paths.paths), kb.facts());
  transE.dispose();
  return space;
}
