import { UNKNOWN } from '@kbqa/bayesian-bilstm/fused';
import { chooseWeights, GraphSpace, keqaStep, scoreTrial, trainTransE, type KeqaExample } from '@kbqa/keqa';
import { InputError, KbIndex, type KnowledgeBase, type Path } from '@kbqa/kb-index';
import { keqaExamples } from './keqa-examples.js';
import { KeqaScorer, predicatesOf, spaceOptions, type WithKeqa } from './keqa-scorer.js';
import { prepareTrials } from './keqa-trials.js';
import type { Enrol, Pupil } from './pupil.js';
import type { KeqaSettings } from './settings.js';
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
    const settings = { ...course.settings, keqa };
    space ??= await embed(kb, course.curriculum.paths.paths, settings, options);
    const { vocabulary, examples } = await keqaExamples(textbook, course, space);
    const scorer = new KeqaScorer(kernels, settings, vocabulary, space);
    const trials = await prepareTrials(scorer, textbook.reader, course.tuning);
    const stepOptions = { ...keqa, wordDropout: settings.wordDropout, unknown: vocabulary.id(UNKNOWN) };
    return {
      ...{ vocabulary, examples, embedding: scorer.keqa.embedding, parameters: scorer.keqa.parameters },
      step: (batch, seed) => keqaStep(scorer.keqa, batch, seed, stepOptions),
      scoreTuning: () =>
        trials().map((trial) => trial && { right: trial.right, scores: scoreTrial(trial, keqa.weights) }),
      sources: () => [
        ...scorer.keqa.space.weights.map(({ values }) => values),
        ...examples.map(({ tokens }) => tokens),
      ],
      async finish() {
        const measured = trials().filter((trial) => trial !== undefined);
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
  paths: readonly Path[],
  settings: WithKeqa,
  { kernels, onProgress, signal }: TrainOptions,
): Promise<GraphSpace> {
  const options = spaceOptions(settings);
  const transE = await trainTransE(kb, {
    ...{ ...settings.keqa.transE, kernels, signal, seed: options.seed },
    onProgress: ({ done, total }) => onProgress?.({ stage: 'Embedding the facts', done, total }),
  });
  const space = GraphSpace.from(transE, predicatesOf(paths), kb.facts(), options);
  transE.dispose();
  return space;
}
