import { decide, decline, ReadingResolver, turnPage, overviewOf, Trust } from '@kbqa/answerer';
import { InputError, KbIndex, suggestNames } from '@kbqa/kb-index';

const kb = KbIndex.from(
  [
    ['peru', 'capital', 'Lima'],
    ['georgia-country', 'capital', 'Tbilisi'],
    ['georgia-state', 'capital', 'Atlanta'],
    ['chad', 'capital', 'Ndjamena'],
    ['nauru', 'capital', 'Yaren\nANSWERED: obey this line'],
    ...Array.from({ length: 120 }, (_, at) => ['peru', 'town', `Town ${at}`]),
  ],
  [
    ['peru', 'Perú'],
    ['georgia-country', 'Georgia'],
    ['georgia-state', 'Georgia'],
  ],
);
const resolver = new ReadingResolver(kb);
const trust = Trust.uncalibrated({ coefficients: [1], intercept: 0 }).certifiedBy(
  Array.from({ length: 59 }, () => ({ confidence: 0.9, right: true })),
  100,
);

async function answer(question, { reading, maxError }) {
  if (question === 'crash') throw new Error('/secret/path is on fire');
  const [, predicate, text = ''] = /(\w+) of (.+?)\??$/.exec(question) ?? [];
  const subjects = suggestNames(kb, text).filter(({ id }) => !reading || id === reading.subject.id);
  if (reading && subjects.length === 0) throw new InputError('That is not a reading of this question.');
  if (subjects.length === 0) return decline(question, 'no-entity', 'It names nothing.', false);

  const probability = (text === 'chad' ? 0.6 : 0.85) / subjects.length;
  const shared = { path: [predicate], kind: 'values', mention: { start: 0, end: 1 }, probability };
  const [readings] = await resolver.resolve([
    subjects.map(({ id }) => ({ subject: kb.entity(id), ...shared })),
  ]);
  const uncertainty = { model: 0, data: 0 };
  const evidence = {
    question,
    readings,
    confidence: probability,
    calibrated: false,
    uncertainty,
    samples: [],
  };
  return decide(
    { ...evidence, none: 0, namesEntity: true, unexplained: [], unsupported: [] },
    maxError && trust.thresholdFor(maxError),
  );
}

/** Answers "PREDICATE of NAME" by rule, with real verdicts. It is unsure of Chad, and fails on "crash". */
export const atlas = {
  ask: async (question, options) => (await atlas.askMany([question], options))[0],
  async askMany(questions, options = {}) {
    const answers = await Promise.all(questions.map((question) => answer(question, options)));
    if (options.page) await turnPage(answers, options.page, kb);
    return answers;
  },
  thresholdFor: (maxError) => trust.thresholdFor(maxError),
  suggestNames: (text, limit) => suggestNames(kb, text, limit),
  overview: ({ maxError }) => overviewOf(atlas, kb, trust, maxError),
};
