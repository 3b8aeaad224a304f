import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { expect, test } from 'vitest';
import reference from '../fixtures/reference.json';
import { seededGenerator } from './generator.js';
import { applyTemperature, fitConformal, predictionSet } from './index.js';

const { logits, classes, lac, aps } = reference.multiclass;
const probabilities = logits.map((row) => applyTemperature({ version: 1, temperature: 2 }, row));
const setsOf = (predictor) => probabilities.slice(100).map((row) => predictionSet(predictor, row).sort());
const fit = (method, seed) =>
  fitConformal(probabilities.slice(0, 100), classes.slice(0, 100), { maxError: 0.2, method, seed });

test("LAC gives MAPIE's threshold and sets", () => {
  expect(fit('lac').threshold).toBeCloseTo(lac.threshold, 12);
  expect(setsOf(fit('lac'))).toEqual(lac.sets);
});

test("APS gives MAPIE's sets at its threshold, and that threshold up to the random draws", () => {
  expect(setsOf({ ...fit('aps'), threshold: aps.threshold })).toEqual(aps.sets);
  const thresholds = Array.from({ length: 100 }, (_, seed) => fit('aps', seed).threshold);
  expect(aps.threshold).toBeGreaterThan(Math.min(...thresholds));
  expect(aps.threshold).toBeLessThan(Math.max(...thresholds));
});

test.each(['lac', 'aps'])(
  '%s sets hold the right class as often as promised, for a poor classifier too',
  (method) => {
    const generator = seededGenerator(1);
    const row = () =>
      applyTemperature(
        { version: 1, temperature: 0.3 },
        [0, 0, 0, 0].map(() => uniformFloat64(generator)),
      );
    let missed = 0;
    for (let seed = 0; seed < 4000; seed++) {
      const predictor = fitConformal(Array.from({ length: 19 }, row), Array(19).fill(0), {
        maxError: 0.1,
        method,
        seed,
      });
      if (!predictionSet(predictor, row()).includes(0)) missed++;
    }
    expect(missed / 4000).toBeLessThan(0.112);
    expect(missed / 4000).toBeGreaterThan(method === 'lac' ? 0.088 : 0.01);
  },
);

test('keeps every class when the rows are too few, after a trip through JSON', () => {
  const predictor = JSON.parse(JSON.stringify(fitConformal([[0.9, 0.1]], [0], { maxError: 0.1 })));
  expect(predictionSet(predictor, [0, 1])).toEqual([1, 0]);
});
