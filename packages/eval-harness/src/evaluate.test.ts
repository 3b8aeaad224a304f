import { auroc } from '@kbqa/uncertainty-metrics';
import { describe, expect, test } from 'vitest';
import { labelled, scriptedAnswerer, simulation } from '../fixtures/simulated-answerer.js';
import { evaluate } from './index.js';

const answerer = scriptedAnswerer({
  right: { reading: ['Emma', 'author'], answers: ['Austen#1'], confidence: 0.99 },
  rightBySampling: {
    reading: ['Dune', 'author'],
    withoutSampling: ['Dune', 'genre'],
    answers: ['Herbert'],
    confidence: 0.95,
  },
  unsure: {
    reading: ['Ulysses', 'author'],
    answers: ['Joyce', 'Homer'],
    confidence: 0.6,
    status: 'declined',
    doubt: 'low-confidence',
  },
  synonym: { reading: ['Emma', 'style'], answers: ['Novel'], confidence: 0.9 },
  namesake: {
    reading: ['Emma#2', 'author'],
    confidence: 0.5,
    status: 'ambiguous',
    doubt: 'ambiguous-entity',
    answerable: false,
  },
  unseen: { reading: ['Emma', 'author'], confidence: 0.85 },
  missing: { confidence: 0, hadCandidate: false, status: 'declined', doubt: 'no-entity' },
  pair: { reading: ['Emma', 'author'], answers: ['Austen#1'], confidence: 0.97 },
  weather: { confidence: 0, status: 'declined', doubt: 'no-entity' },
  trap: { reading: ['Emma', 'author'], confidence: 0.92 },
});
const questions = [
  labelled('right', ['Emma', 'author'], ['Austen#1']),
  labelled('rightBySampling', ['Dune', 'author'], ['Herbert']),
  labelled('unsure', ['Ulysses', 'author'], ['Joyce']),
  labelled('synonym', ['Emma', 'genre'], ['Novel']),
  labelled('namesake', ['Emma', 'author']),
  labelled('unseen', ['Emma', 'unseen']),
  labelled('missing', ['Emma', 'author']),
  labelled('pair', [], ['austen']),
  labelled('weather'),
  labelled('trap'),
];
const share = (count, of) => ({ count, of, value: count / of });

describe('on ten questions of known outcome', async () => {
  const evaluation = await evaluate(answerer, questions);

  test('marks each question by what its label can tell', () => {
    expect(evaluation).toMatchObject({ questions: 10, accuracy: 4 / 8 });
    expect(evaluation.accuracies).toMatchObject({
      subjectAndPath: share(3, 7),
      withoutSampling: share(2, 7),
      answerSet: share(4, 5),
      meanOverPredicates: expect.closeTo((3 / 5 + 0 + 0) / 3),
    });
  });

  test('counts an answer to a question to decline as an error', () => {
    expect(evaluation.verdicts).toMatchObject({
      answered: share(6, 10),
      ambiguous: share(1, 10),
      declined: share(3, 10),
      byDoubt: { 'no-entity': share(2, 10) },
      answeredRight: share(3, 8),
      errorAmongAnswered: share(3, 6),
      toDecline: { notAnswered: share(1, 2), notAnsweredNamingEntity: share(0, 1) },
    });
    expect(evaluation.auroc).toBe((6 + 6 + 6 + 3) / 24);
    expect(evaluation.hindsight[0]).toEqual({ maxError: 0.05, coverage: 0.3 });
  });

  test('gives each error its cause', () => {
    expect(evaluation.causeOfError.counts).toEqual({
      'missing-candidate': 1,
      indistinguishable: 2,
      'unseen-predicate': 1,
      other: 0,
    });
  });

  test('lists the most confident errors first', () => {
    expect(evaluation.confidentErrors.map(({ question }) => question)).toEqual([
      'trap',
      'synonym',
      'unseen',
      'namesake',
    ]);
  });
});

test('applies each certified threshold to what is answerable, or says why there is none', async () => {
  const thresholdFor = (rate) => {
    if (rate < 0.05) throw new Error('Label 40 more.');
    return rate === 0.05 ? 0.95 : 0.5;
  };
  const { certified } = await evaluate({ ...answerer, thresholdFor }, questions, { maxError: 0.5 });
  expect(certified).toMatchObject([
    { maxError: 0.5, coverage: share(7, 10), error: share(3, 7) },
    { maxError: 0.05, coverage: share(3, 10), error: share(0, 3) },
    { maxError: 0.02, certified: false, reason: 'Label 40 more.' },
  ]);
});

test('measures an answerer that it cannot look into', async () => {
  const evaluation = await evaluate({ ask: answerer.ask, askMany: answerer.askMany }, questions);
  expect(evaluation).toMatchObject({
    accuracy: 0.5,
    misclassification: null,
    causeOfError: null,
    certified: [],
  });
  expect(evaluation.accuracies.withoutSampling.value).toBeNull();
});

test.each([
  [0, 0],
  [0, 1],
  [0, 3],
  [8, 10],
  [0, 10],
])('is plain JSON with no NaN for questions %d to %d', async (from, to) => {
  const evaluation = await evaluate(answerer, questions.slice(from, to));
  expect(JSON.parse(JSON.stringify(evaluation))).toStrictEqual(evaluation);
});

describe('on a calibrated answerer', async () => {
  const { answerer, questions: all } = simulation(2000);
  const [valid, questions] = [all.slice(0, 1000), all.slice(1000)];
  const heldOut = await evaluate(answerer, questions, { fitOn: valid });
  const crossValidated = await evaluate(answerer, questions);
  const aurocOf = (table, name) => table.rows.find((row) => row.name === name).auroc.value;

  test('a regression over one signal ranks as the signal does', async () => {
    const diagnoses = await answerer.diagnose(questions);
    const expected = auroc(
      diagnoses.map(({ signals }) => -signals.um),
      questions.map(({ path }) => path[0] === 'genre'),
    );
    expect(heldOut.misclassification.rows).toHaveLength(7);
    expect(aurocOf(heldOut.misclassification, 'Um')).toBeCloseTo(expected, 9);
    expect(aurocOf(crossValidated.misclassification, 'Um')).toBeCloseTo(expected, 2);
  });

  test('says how the regressions were fitted', () => {
    expect([heldOut, crossValidated].map(({ causeOfError }) => causeOfError.fitted)).toEqual([
      'held-out',
      'cross-validation',
    ]);
  });

  test('tells data from model errors by Um and Ud, and not by confidence', () => {
    expect(heldOut.causeOfError.rows).toHaveLength(8);
    expect(aurocOf(heldOut.causeOfError, '[Um, Ud]')).toBeGreaterThan(0.9);
    expect(aurocOf(heldOut.causeOfError, 'MaxP')).toBeLessThan(0.65);
  });

  test('finds it calibrated, with intervals around the figures', () => {
    expect(heldOut.ece).toBeLessThan(0.03);
    expect(heldOut.intervals.auroc.low).toBeLessThan(heldOut.auroc);
    expect(heldOut.intervals.auroc.high).toBeGreaterThan(heldOut.auroc);
  });

  test("takes each quadrant's examples from its side of both medians", () => {
    for (const kind of ['model', 'data']) {
      const at = (level) =>
        heldOut.quadrants
          .filter((quadrant) => quadrant[kind] === level)
          .flatMap(({ examples }) => examples.map(({ uncertainty }) => uncertainty[kind]));
      expect(at('low')).toHaveLength(6);
      expect(Math.max(...at('low'))).toBeLessThan(Math.min(...at('high')));
    }
  });

  test('reports progress, and stops when aborted', async () => {
    const controller = new AbortController();
    const seen = [];
    const onProgress = (progress) => (seen.push(progress), controller.abort());
    await expect(evaluate(answerer, questions, { onProgress, signal: controller.signal })).rejects.toThrow(
      /abort/,
    );
    expect(seen).toEqual([{ stage: 'Asking', done: 512, total: 1000 }]);
  });
});

test('refuses questions made for other facts, with file and line', async () => {
  const foreign = [{ ...labelled('right', ['Peru', 'capital']), source: 'geo.tsv:4' }];
  await expect(evaluate(answerer, foreign)).rejects.toThrow(/^geo\.tsv:4: .*"capital"/);
});
