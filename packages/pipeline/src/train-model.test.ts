import { KbIndex } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { atlas, countries, facts, labelled, namesOf, WORDINGS } from '../fixtures/atlas.js';
import { trainModel } from './index.js';

const kernels = await createKernels({ threads: 2 });
afterAll(() => kernels.dispose());

const [seen, unseen] = [countries.slice(0, 5), countries.slice(40)];
// Under 50 questions need no cross-validation, and with none generated they train in a moment.
const quick = { kb: atlas, kernels, train: labelled(WORDINGS, seen), settings: { generate: false } };
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const askAll = (model, questions) => model.askMany(questions.map(({ question }) => question));

async function accuracyOf(model, questions) {
  const answers = await askAll(model, questions);
  return mean(
    answers.map(({ readings: [best] }, at) =>
      Number(best?.subject.id === questions[at].subject && best.path[0] === questions[at].path[0]),
    ),
  );
}

describe('trainModel', () => {
  it('gives the same bytes for the same seed at any thread count, and others for another seed', async () => {
    const single = await createKernels({ threads: 1 });
    const weightsOf = async (more) =>
      Buffer.from((await trainModel({ ...quick, ...more })).toFiles()['weights.safetensors']);
    const weights = await weightsOf({});
    expect(weights.equals(await weightsOf({ kernels: single }))).toBe(true);
    expect(weights.equals(await weightsOf({ seed: 2 }))).toBe(false);
  });

  it('gives back its weights when calibrating fails, as a remote store may', async () => {
    const own = await createKernels({ threads: 1 });
    const [made, released] = [vi.spyOn(own, 'parameter'), vi.spyOn(own, 'release')];
    let isDown = false;
    const training = trainModel({
      ...quick,
      kernels: own,
      valid: labelled(WORDINGS, unseen.slice(0, 1)),
      onProgress: ({ stage }) => (isDown = stage === 'Calibrating'),
      candidateGenerator: (builtIn) => (questions) =>
        isDown ? Promise.reject(new Error('down')) : builtIn(questions),
    });
    await expect(training).rejects.toThrow('down');
    const freed = new Set(released.mock.calls.flat());
    expect(made.mock.results.filter(({ value }) => !freed.has(value)).map(({ value }) => value.name)).toEqual(
      [],
    );
  });

  it("trains the paper's preset, which always draws 20 samples", async () => {
    const model = await trainModel({
      kb: atlas,
      kernels,
      preset: 'paper',
      train: labelled(WORDINGS, countries.slice(0, 6)),
      epochs: 160,
    });
    expect(await accuracyOf(model, labelled(WORDINGS, unseen))).toBeGreaterThan(0.95);
    expect((await model.ask(`population of ${unseen[0].name}`)).samples).toHaveLength(20);
  });

  it('counts unusable rows, with the place of the first, and goes on', async () => {
    const [row] = quick.train;
    const train = [
      ...quick.train,
      { ...row, subject: 'Atlantis', source: 'q.tsv:41' },
      { ...row, subject: 'Lemuria' },
      { ...row, question: ' ' },
    ];
    const { report } = await trainModel({ ...quick, train, epochs: 1 });
    expect(report.skipped).toEqual([
      { reason: 'the subject is not in the knowledge base', count: 2, firstSource: 'q.tsv:41' },
      { reason: 'the question is empty', count: 1 },
    ]);
  });

  it('stops when aborted, and frees its memory', async () => {
    const controller = new AbortController();
    const before = kernels.bytesInUse;
    const onProgress = ({ stage }) => stage === 'Training' && controller.abort();
    await expect(trainModel({ ...quick, onProgress, signal: controller.signal })).rejects.toThrow(/abort/i);
    expect(kernels.bytesInUse).toBe(before);
  });

  it('certifies an error rate only on questions that nothing else saw', async () => {
    const valid = labelled(WORDINGS, unseen);
    const model = await trainModel({ ...quick, valid: [...valid, ...quick.train] });
    expect(model.report.certificateQuestions).toBe(valid.length);
    expect((await model.ask(valid[0].question, { maxError: 0.05 })).status).toBe('answered');
    await expect(model.ask(valid[0].question, { maxError: 0.001 })).rejects.toThrow(/at least \d+ more/);
  });

  it('calibrates by cross-validation where no questions can be spared, which certifies nothing', async () => {
    const model = await trainModel({ ...quick, train: labelled(WORDINGS, countries.slice(0, 8)) });
    expect(model.report).toMatchObject({ calibrated: true, certificateQuestions: 0 });
    expect(() => model.thresholdFor(0.2)).toThrow(/cannot be certified/);
  });

  it('learns from questions and answers alone', async () => {
    const train = quick.train.map(({ question, subject, path }) => ({
      question,
      subject: '',
      path: [],
      answers: [countries.find(({ name }) => name === subject)[path[0]]],
    }));
    expect(await accuracyOf(await trainModel({ ...quick, train }), labelled(WORDINGS, unseen))).toBe(1);
  });

  it('starts from the vectors of a GloVe file', async () => {
    const wordVectors = ['money 1 0 0 0 0 0 0 1', 'speak 0 1 0 0 0 0 1 0'];
    const model = await trainModel({ ...quick, wordVectors });
    expect(model.settings).toMatchObject({ dimension: 8, stems: false });
    expect(await accuracyOf(model, labelled(WORDINGS, unseen))).toBeGreaterThan(0.95);
  });

  it("takes the user's own candidate generator", async () => {
    // This one also knows each country by its place in the atlas: "no7".
    const candidateGenerator = (builtIn, kb) => async (questions) =>
      (await builtIn(questions)).map((candidates, at) => {
        const start = questions[at].words.findIndex((word) => /^no\d+$/.test(word));
        if (start === -1) return candidates;
        const entity = kb.entity(countries[Number(questions[at].words[start].slice(2))].name);
        return Object.keys(WORDINGS).map((step) => ({
          entity,
          path: [step],
          mention: { start, end: start + 1, match: 'exact' },
        }));
      });
    const model = await trainModel({ ...quick, candidateGenerator });
    expect(namesOf(await model.ask('what is the capital of no7'))).toEqual([countries[7].capital]);
  });

  it.each([
    [
      'Chinese',
      ['北京', '上海', '广州', '深圳', '成都', '杭州', '武汉', '西安', '南京', '重庆'],
      { mayor: ['_的市长是谁', '谁管理_'], population: ['_有多少人', '_的人口是多少'] },
    ],
    [
      'Thai',
      ['เชียงใหม่', 'ภูเก็ต', 'ขอนแก่น', 'สงขลา', 'ระยอง', 'ชลบุรี', 'ลำปาง', 'กระบี่', 'อุดรธานี', 'นครปฐม'],
      { mayor: ['ใครเป็นนายกเทศมนตรีของ_', 'ใครบริหาร_'], population: ['_มีประชากรเท่าไร', 'มีคนอยู่ที่_กี่คน'] },
    ],
  ])('learns from labelled questions in %s', async (_, names, wordings) => {
    const cities = names.map((name) => ({ name }));
    const kb = KbIndex.from(
      names.flatMap((name, at) => [
        [name, 'mayor', `person ${at}`],
        [name, 'population', `${at + 1}00000`],
      ]),
    );
    const model = await trainModel({ kb, kernels, train: labelled(wordings, cities.slice(0, 8)) });
    const questions = labelled(wordings, cities.slice(8));
    expect(await accuracyOf(model, questions)).toBe(1);
    expect((await askAll(model, questions)).map(({ status }) => status)).toEqual(
      questions.map(() => 'answered'),
    );
  });
});

describe('the two uncertainties', () => {
  const meanOf = async (model, wordings, which) =>
    mean((await askAll(model, labelled(wordings, unseen))).map(({ uncertainty }) => uncertainty[which]));

  it('raises Um for a predicate held out of training', async () => {
    // Its id says nothing, so only labelled questions can teach it.
    const kb = KbIndex.from([...facts, ...countries.map(({ name }, at) => [name, 'p17', `${at}`])]);
    const p17 = ['what jingles in _', 'tell me the jingle of _'];
    const umOf = async (wordings) =>
      meanOf(
        await trainModel({ kb, kernels, hops: 1, train: labelled(wordings, seen.slice(0, 4)) }),
        { p17 },
        'model',
      );
    expect(await umOf(WORDINGS)).toBeGreaterThan(5 * (await umOf({ ...WORDINGS, p17 })));
  });

  it('raises Ud, more than Um, for two predicates with one wording', async () => {
    const shared = ['what is official in _'];
    const model = await trainModel({
      kb: atlas,
      kernels,
      hops: 1,
      train: [
        ...labelled(WORDINGS, seen.slice(0, 3)),
        ...labelled({ currency: shared, language: shared }, countries.slice(0, 12)),
      ],
    });
    const [data, spread] = [
      await meanOf(model, { currency: shared }, 'data'),
      await meanOf(model, { currency: shared }, 'model'),
    ];
    expect(data).toBeGreaterThan(0.5);
    expect(spread).toBeLessThan(data / 2);
    expect(await meanOf(model, { capital: WORDINGS.capital }, 'data')).toBeLessThan(0.1);
    expect(await model.ask(`what is official in ${unseen[0].name}`)).toMatchObject({
      status: 'ambiguous',
      doubt: 'ambiguous-predicate',
    });
  });
});
