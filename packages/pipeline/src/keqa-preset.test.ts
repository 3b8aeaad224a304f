import { KbIndex, restrictTo } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import { describe, expect, it, vi } from 'vitest';
import { atlas, countries, facts, labelled, namesOf, WORDINGS } from '../fixtures/atlas.js';
import { openModel, PRESETS, retrainModel, trainModel, withFacts } from './index.js';

const kernels = await createKernels({ threads: 1 });
const land = countries[1];

describe('KEQA with no labels', async () => {
  const twins = ['a', 'b'].flatMap((id) => [
    [id, 'capital', `${id}ton`],
    [id, 'currency', `${id}mark`],
  ]);
  const kb = KbIndex.from([...facts, ...twins], { a: 'Georgia', b: 'Georgia' });
  const model = await trainModel({ kb, kernels, preset: 'keqa' });
  const ask = (text, asked = model) => asked.ask(text.replace('_', land.name));
  const chancesOf = ({ confidence, readings }) => [
    confidence,
    ...readings.map(({ probability }) => probability),
  ];

  it.each([
    ['What is the capital of _?', [land.capital]],
    ['how many people live in _', [land.population]],
    [`what is the capital of ${land.name.replace('an', 'na')}`, [land.capital]],
    ['which cities are in _', [land.capital, land.town].sort()],
    ['how many countries border _', ['2']],
    [`what is the currency of the country of ${land.town}`, [land.currency]],
  ])('answers "%s"', async (text, names) => {
    expect(namesOf(await ask(text))).toEqual(names);
  });

  it.each([
    'what is the capital of Atlantis',
    'what is the largest city in _',
    'what is the cultural capital of _',
    'who is the president of _',
    'book me a flight to _',
    'what is the population of Georgia',
  ])('declines "%s"', async (text) => {
    expect(await ask(text)).toMatchObject({ status: 'declined', answers: [] });
  });

  it('offers namesakes as a choice, whether or not their values are known', async () => {
    const changes = { remove: [['a', 'capital', 'aton']], add: [['a', 'capital', null]] };
    const before = await ask('what is the capital of Georgia');
    const after = await ask(before.question, await withFacts(model, kb.withChanges(changes)));
    expect([before.doubt, after.doubt]).toEqual(['ambiguous-entity', 'ambiguous-entity']);
    expect(after.readings[0].probability).toBe(after.readings[1].probability);
    expect(chancesOf(after)).toEqual(chancesOf(before));
  });

  it('says that an unknown value is not recorded, as surely as it would give a known one', async () => {
    const changes = { remove: [[land.name, 'capital', land.capital]], add: [[land.name, 'capital', null]] };
    const after = await ask('what is the capital of _', await withFacts(model, kb.withChanges(changes)));
    expect(after.doubt).toBe('no-such-fact');
    expect(chancesOf(after)).toEqual(chancesOf(await ask('what is the capital of _')));
  });

  it('answers about a new entity, and ranks it level with a namesake that it was trained on', async () => {
    const add = [
      ['Zembla', 'capital', 'Onhava'],
      ['Georgia', 'capital', 'Atlanta'],
      ['Georgia', 'currency', 'dollar'],
    ];
    const changed = await withFacts(model, kb.withChanges({ add }));
    expect(namesOf(await ask('what is the capital of Zembla', changed))).toEqual(['Onhava']);
    const { readings } = await ask('what is the capital of Georgia', changed);
    expect(new Set(readings.slice(0, 3).map(({ probability }) => probability)).size).toBe(1);
    expect(readings.slice(0, 3).map(({ subject }) => subject.id)).toContain('Georgia');
  });

  it('gives the same answers alone, in a batch, and after saving and opening on more threads', async () => {
    const threaded = await createKernels({ threads: 3 });
    const opened = await openModel(model.toFiles(), { kernels: threaded });
    const texts = labelled(WORDINGS, countries.slice(0, 6)).map(({ question }) => question);
    const answers = await opened.askMany(texts);
    threaded.dispose();
    for (const answer of answers) expect(await model.ask(answer.question)).toEqual(answer);
    expect(answers.every(({ uncertainty }) => uncertainty.model > 0)).toBe(true);
  });
});

describe('KEQA with labels', async () => {
  const valid = labelled(WORDINGS, countries.slice(5));
  const options = {
    ...{ kb: atlas, kernels, preset: 'keqa', valid, epochs: 12 },
    train: labelled(WORDINGS, countries.slice(0, 5)),
    settings: { generate: false, units: 16, dimension: 16 },
  };
  const model = await trainModel(options);

  it('chooses its weights on valid, and certifies an error rate on other questions', async () => {
    expect(model.settings.keqa.weights).not.toEqual(PRESETS.keqa.keqa.weights);
    expect(model.report).toMatchObject({ calibrated: true, validAccuracy: 1, certificateQuestions: 264 });
    expect(namesOf(await model.ask(`population of ${land.name}`, { maxError: 0.05 }))).toEqual([
      land.population,
    ]);
  });

  it('resumes an interrupted run to the same bytes', async () => {
    let saved;
    const stop = new AbortController();
    const checkpoints = {
      load: () => saved,
      save: (bytes) => ((saved = bytes), stop.abort()),
      onResume: vi.fn(),
    };
    // A checkpoint is due only once some seconds have passed.
    let now = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
    const before = kernels.bytesInUse;
    await expect(trainModel({ ...options, checkpoints, signal: stop.signal })).rejects.toThrow(/abort/);
    clock.mockRestore();
    expect(kernels.bytesInUse).toBe(before);
    const resumed = await trainModel({ ...options, checkpoints });
    expect(checkpoints.onResume).toHaveBeenCalledOnce();
    const [first, second] = [model, resumed].map((each) =>
      Buffer.from(each.toFiles()['weights.safetensors']),
    );
    expect(first.equals(second)).toBe(true);
  });

  it('stays KEQA when it is trained again', async () => {
    const corrections = labelled({ currency: ['what jingles in _'] }, countries.slice(10, 14));
    const corrected = await retrainModel(model, { corrections, valid: [], epochs: 30 });
    expect(corrected.settings.keqa).toEqual(PRESETS.keqa.keqa);
    expect((await corrected.ask(`what jingles in ${land.name}`)).readings[0].path).toEqual(['currency']);
  });

  it('refuses facts that it cannot list, and says what to do', async () => {
    const kb = restrictTo(atlas, new Set(['capital']));
    await expect(trainModel({ ...options, kb })).rejects.toThrow(/SPARQL endpoint.*dump/);
  });
});
