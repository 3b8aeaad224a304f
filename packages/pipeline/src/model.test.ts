import { KbIndex } from '@kbqa/kb-index';
import { createKernels } from '@kbqa/simd-kernels/node';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { countries, facts, labelled, namesOf, WORDINGS } from '../fixtures/atlas.js';
import { openModel, retrainModel, trainModel, withFacts } from './index.js';

const kb = KbIndex.from(
  [
    ...facts,
    ['ge', 'type', 'country'],
    ['ge', 'capital', 'Tbilisi'],
    ['ge', 'currency', null],
    ['ga', 'type', 'state'],
    ['ga', 'capital', 'Atlanta'],
  ],
  { ge: 'Georgia', ga: 'Georgia' },
);
const kernels = await createKernels({ threads: 2 });
afterAll(() => kernels.dispose());
const model = await trainModel({ kb, kernels });
const [, land] = countries;
const ask = (text, options) => model.ask(text.replace('_', land.name), options);

describe('a model trained with no labels', () => {
  it.each([
    ['What is the capital of _?', [land.capital]],
    ['how many people live in _', [land.population]],
    ["_'s currency", [land.currency]],
    [`what is the capital of ${land.name.replace('an', 'na')}`, [land.capital]],
    ['which cities are in _', [land.capital, land.town].sort()],
    ['how many countries border _', ['2']],
    [`does _ border ${countries[2].name}`, ['yes']],
    [`what is the currency of the country of ${land.town}`, [land.currency]],
  ])('answers "%s"', async (text, names) => {
    const answer = await ask(text);
    expect(namesOf(answer)).toEqual(names);
    expect(answer.calibrated).toBe(false);
  });

  it('describes an entity', async () => {
    expect(namesOf(await ask('tell me about _'))).toContain(`capital: ${land.capital}`);
  });

  it.each([
    ['', 'no-entity'],
    ['what is the capital of Atlantis', 'no-entity'],
    ['capital of _ '.repeat(500), 'unsupported-question'],
    ['what is the largest city in _', 'unsupported-question'],
    ['what was the capital of _ in 1850', 'unsupported-question'],
    ['which countries do not border _', 'unsupported-question'],
    ['who is the president of _', 'no-such-fact'],
    ['what is the currency of Georgia', 'no-such-fact'],
  ])('declines "%.40s"', async (text, doubt) => {
    expect(await ask(text)).toMatchObject({ status: 'declined', doubt, answers: [] });
  });

  it('names the word that it cannot account for', async () => {
    expect(await ask('what is the cultural capital of _')).toMatchObject({
      status: 'declined',
      reason: expect.stringContaining('"cultural"'),
    });
  });

  it('offers namesakes as a choice, which the caller settles', async () => {
    const answer = await ask('what is the capital of Georgia');
    const rivals = answer.rivals.map((position) => answer.readings[position]);
    expect(answer.doubt).toBe('ambiguous-entity');
    expect(rivals.map(({ label }) => label)).toEqual([
      'Georgia, a country → capital',
      'Georgia, a state → capital',
    ]);
    expect(namesOf(await ask(answer.question, { reading: rivals[1] }))).toEqual(['Atlanta']);
    await expect(ask('capital of _', { reading: rivals[1] })).rejects.toThrow(/not a reading/);
  });
});

describe('repeatability', () => {
  const texts = labelled(WORDINGS).map(({ question }) => question);

  it('gives the same answer alone, in any batch, and after saving and opening on one thread', async () => {
    const opened = await openModel(model.toFiles(), { kernels: await createKernels({ threads: 1 }) });
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.oneof(fc.constantFrom(...texts), fc.string()), { minLength: 1, maxLength: 30 }),
        async (batch) => {
          const answers = await model.askMany(batch);
          expect(await model.ask(batch.at(-1))).toEqual(answers.at(-1));
          expect(await opened.askMany(batch.toReversed())).toEqual(answers.toReversed());
        },
      ),
      { seed: 1, numRuns: 25 },
    );
  });

  it('takes no more kernel memory after 10,000 questions in a row', async () => {
    await model.askMany(texts);
    const before = kernels.bytesInUse;
    for (let at = 0; at < 10_000; at++) await model.ask(`${texts[at % texts.length]} w${at}`);
    expect(kernels.bytesInUse).toBe(before);
  });
});

describe('changing a trained model', () => {
  it('answers about a new entity at once, and forgets a removed fact', async () => {
    const changes = {
      add: [['Zembla', 'capital', 'Onhava']],
      remove: [[land.name, 'capital', land.capital]],
    };
    const changed = await withFacts(model, kb.withChanges(changes));
    expect(namesOf(await changed.ask('what is the capital of Zembla'))).toEqual(['Onhava']);
    expect((await changed.ask(`what is the capital of ${land.name}`)).status).toBe('declined');
  });

  it('keeps a correction through later training', async () => {
    const corrections = labelled({ currency: ['what jingles in _'] }, countries.slice(10, 12));
    const question = `what jingles in ${land.name}`;
    expect((await model.ask(question)).status).toBe('declined');
    const corrected = await retrainModel(await retrainModel(model, { corrections, epochs: 1 }), {
      epochs: undefined,
    });
    expect(namesOf(await corrected.ask(question))).toEqual([land.currency]);
  });
});

describe('allowed predicates', () => {
  const only = (...allowedPredicates) => ({ allowedPredicates });

  it('answers from an allowed predicate, and declines a hidden one', async () => {
    expect(namesOf(await ask('what is the capital of _', only('capital')))).toEqual([land.capital]);
    expect(await ask('what is the population of _', only('capital'))).toMatchObject({
      doubt: 'no-such-fact',
    });
    expect(await ask('what is the capital of _', only())).toMatchObject({ status: 'declined', readings: [] });
  });

  it('never settles for an allowed predicate where a hidden one is meant', async () => {
    const all = kb.predicates.map(({ id }) => id);
    for (const { question, path } of labelled(WORDINGS, countries.slice(0, 10))) {
      const open = await model.ask(question);
      if (open.status !== 'answered') continue;
      const others = all.filter((id) => id !== path[0]);
      expect(await model.ask(question, only(...others))).toMatchObject({
        doubt: 'no-such-fact',
        readings: [],
      });
      expect(namesOf(await model.ask(question, only(path[0])))).toEqual(namesOf(open));
    }
  });

  it('shows no hidden value anywhere in an answer', async () => {
    const questions = [
      'tell me about _',
      'what is the currency of _',
      `what is the currency of the country of ${land.town}`,
      `which country has a population of ${land.population}`,
      'what is the capital of Georgia',
    ];
    for (const question of questions) {
      const { readings } = await ask(question, { ...only('capital', 'country'), page: { limit: Infinity } });
      expect(JSON.stringify(readings)).not.toMatch(
        new RegExp(`${land.currency}|currency|population|a state`),
      );
    }
    expect(namesOf(await ask('tell me about _', only('capital')))).toEqual([`capital: ${land.capital}`]);
  });

  it('does not let a picked reading reach a hidden predicate', async () => {
    const [reading] = (await ask('what is the population of _')).readings;
    await expect(ask('what is the population of _', { ...only('capital'), reading })).rejects.toThrow(
      /not a reading/,
    );
  });

  it('refuses a predicate that does not exist', async () => {
    await expect(ask('what is the capital of _', only('Capital'))).rejects.toThrow(/no predicate "Capital"/);
  });
});

describe('a follow-up', () => {
  const other = countries[7];
  async function talk(...questions) {
    let previous;
    for (const question of questions) previous = await ask(question, { previous });
    return previous;
  }

  it.each([
    [['what is the capital of _', 'and its currency?'], land.currency],
    [['what is the capital of _', 'and the currency?'], land.currency],
    [['what is the currency of _', 'how many people live there?'], land.population],
    [['what is the capital of _', `what about ${other.name}?`], other.capital],
    [['what is the capital of _', 'and its currency?', `and for ${other.name}`], other.currency],
    [[`what is the country of ${land.town}`, 'what is its currency?'], land.currency],
    [['what is the anthem of _', 'and its currency?'], land.currency],
    [['what is the capital of _', `and what is the currency of ${other.name}?`], other.currency],
  ])('answers %j', async (questions, name) => {
    expect(namesOf(await talk(...questions))).toEqual([name]);
  });

  it.each([
    [['what is the capital of _', 'what is the currency of Narnia?']],
    [['what is the capital of _', 'and Narnia?']],
    [['what is the capital of _', 'and its anthem?']],
    [['what is the capital of Narnia', 'and its currency?']],
    [['what is the capital of Georgia', 'and its capital?']],
  ])('declines %j', async (questions) => {
    expect(await talk(...questions)).toMatchObject({ status: 'declined' });
  });

  it('does not take a pronoun for the previous subject where the question names its own', async () => {
    const question = `what time is it in ${other.name}?`;
    const answer = await talk('what is the capital of _', question);
    expect(answer).toMatchObject({ question, status: 'declined' });
    expect(answer.readings[0].subject.name).toBe(other.name);
  });

  it('keeps to the namesake that was picked', async () => {
    const question = 'what is the capital of Georgia';
    const { readings } = await ask(question);
    const previous = await ask(question, { reading: readings.find(({ subject }) => subject.id === 'ga') });
    const answer = await ask('and its capital?', { previous });
    expect(answer).toMatchObject({ question: "Georgia's capital?", answers: [{ name: 'Atlanta' }] });
  });

  it('offers a choice where both the subject and the answer fit', async () => {
    const previous = await ask('what is the capital of _');
    const answer = await ask('tell me about it', { previous });
    expect(answer.rivals.map((at) => answer.readings[at].subject.name)).toEqual([land.name, land.capital]);
    const picked = await ask(answer.question, { previous, reading: answer.readings[1] });
    expect(namesOf(picked)).toContain(`country: ${land.name}`);
  });
});
