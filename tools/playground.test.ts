import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createServer } from '@kbqa/server';
import axe from 'axe-core';
import { train } from 'kbqa';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { hasChromium, launchChromium } from './fixtures/chromium.js';
import { checkCorrection } from '../packages/kbqa/src/check-correction.js';
import { lamp } from '../packages/server/test/lamp.js';

const TOKEN = 'open-sesame';
const MARKUP = '<img src=x onerror=alert(1)>';
const LONG_NAME = 'Donaudampfschifffahrts'.repeat(4);

const names = ['Bra', 'Cho', 'Dwi', 'Flo', 'Gru', 'Kli', 'Plo', 'Sna', 'Tri', 'Vro'].flatMap((start) =>
  ['mbex', 'ndor', 'lvik', 'xtan', 'rpol', 'zmut'].map((end) => start + end),
);
const SUPPLIERS = ['Tokyo Traders', 'Exotic Liquids'];
const products = [
  ...names.map((name, at) => ({ id: name, name, supplier: SUPPLIERS[at % 2], price: 100 + at })),
  { id: 'twin1', name: 'Quenta', supplier: SUPPLIERS[0], price: 1 },
  { id: 'twin2', name: 'Quenta', supplier: SUPPLIERS[1], price: 2 },
  { id: 'marked', name: 'Zorba <b>Deluxe</b>', supplier: MARKUP, price: 3 },
  { id: 'long', name: 'Yelmick', supplier: LONG_NAME, price: 4 },
  { id: 'spaced', name: 'Crème Royale', supplier: SUPPLIERS[1], price: 5 },
];
const labelsOf = (some) =>
  some.flatMap((name) => [
    [name, 'supplier', '', `who supplies ${name}?`],
    [name, 'price', '', `what is the price of ${name}?`],
  ]);

// One page serves every test, since starting a page takes longer than using it.
let folder, browser, page, model;
const write = async (file, rows) => {
  await writeFile(join(folder, file), rows.map((row) => `${row.join('\t')}\n`).join(''));
  return join(folder, file);
};

/** Opens the playground of a new server, and checks afterwards that the page kept to that server and its policy. */
async function visit({ served = model, fragment = '', server: options = {} } = {}) {
  const corrections = [];
  const onFeedback = async (label) => void corrections.push(await checkCorrection(label, model));
  const server = createServer(served, { token: TOKEN, onFeedback, ...options });
  const origin = await server.listen({ host: '127.0.0.1', port: 0 });

  const faults = [];
  page.on('request', (request) => request.url().startsWith(`${origin}/`) || faults.push(request.url()));
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  onTestFinished(async () => {
    await page.goto('about:blank');
    await page.removeAllListeners();
    await server.close();
    expect(faults).toEqual([]);
  });

  await page.goto(`${origin}/${fragment}`);
  const box = page.getByRole(served === lamp ? 'textbox' : 'combobox', { name: 'Question' });
  const card = page.getByRole('region', { name: 'Answer' });
  const ask = async (question) => {
    await box.fill(question);
    await box.press('Enter');
  };
  return {
    server,
    corrections,
    box,
    card,
    ask,
    values: card.getByLabel('Answers', { exact: true }).locator('li'),
  };
}

const eventually = (read) => expect.poll(read, { timeout: 15_000, interval: 20 });
const textsOf = (locator) => eventually(() => locator.allTextContents());
const textOf = (locator) => eventually(() => locator.textContent());

/** The model, with some of its methods replaced. */
const modelWith = (methods) => ({
  ...Object.fromEntries(
    ['ask', 'askMany', 'thresholdFor', 'suggestNames', 'overview'].map((name) => [
      name,
      model[name].bind(model),
    ]),
  ),
  ...methods,
});

async function tabTo(target) {
  await target.waitFor();
  for (let presses = 0; presses < 30; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`The Tab key never reaches ${target}.`);
}

async function violations() {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

describe.skipIf(!hasChromium)('the playground', () => {
  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'kbqa-playground-'));
    await write(
      'facts.tsv',
      products.flatMap(({ id, supplier, price }) => [
        [id, 'supplier', supplier],
        [id, 'price', price],
      ]),
    );
    await write(
      'names.tsv',
      products.map(({ id, name }) => [id, name]),
    );
    await write('train.tsv', labelsOf(names.slice(0, 10)));
    await write('valid.tsv', labelsOf(names.slice(10)));
    [browser, model] = await Promise.all([launchChromium(), train([folder], { threads: 1, epochs: 3 })]);
    page = await browser.newPage({ hasTouch: true, permissions: ['clipboard-read', 'clipboard-write'] });
    page.setDefaultTimeout(15_000);
  });

  afterAll(async () => {
    await browser?.close();
    model?.close();
    await rm(folder, { recursive: true });
  });

  it('shows an example’s answer with all that stands behind it', async () => {
    const { card, values } = await visit();
    const [question] = (await model.overview()).examples;
    const {
      answers,
      readings: [best],
      samples,
      uncertainty,
    } = await model.ask(question);

    await page.getByRole('button', { name: question }).click();
    await textsOf(values).toEqual(answers.map(({ name }) => name));
    expect(await card.locator('mark').textContent()).toBe(best.subject.name);
    expect(await card.textContent()).toContain(best.label);
    expect(await page.locator('.sample').count()).toBe(samples.length);
    expect(await page.locator('.plane dt').allTextContents()).toEqual([
      `Um ${uncertainty.model.toFixed(2)}`,
      `Ud ${uncertainty.data.toFixed(2)}`,
    ]);
    await page.getByRole('button', { name: 'Copy the SPARQL' }).click();
    await eventually(() => page.evaluate(() => navigator.clipboard.readText())).toBe(best.sparql);
  });

  it('is worked by keyboard alone, from a suggestion to a correction', async () => {
    const { box, values, corrections } = await visit({ fragment: `#token=${TOKEN}` });
    const { keyboard } = page;
    await tabTo(box);
    expect(page.url()).not.toContain(TOKEN);

    await keyboard.type('who supplies creme ro');
    await textsOf(page.getByRole('option')).toEqual(['Crème Royale']);
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    expect(await box.inputValue()).toBe('who supplies Crème Royale');
    await keyboard.press('Enter');
    await textOf(page.getByRole('status')).toMatch(/^Exotic Liquids\. Confidence 0\.\d\d/);

    await keyboard.press('ControlOrMeta+a');
    await keyboard.type('what is the price of Quenta?\n');
    await tabTo(page.getByRole('button', { name: /Exotic Liquids.*price/ }));
    await keyboard.press('Space');
    await textsOf(values).toEqual(['2']);

    await tabTo(page.getByText('Correct this answer'));
    for (const key of ['Enter', 'Tab', 'ArrowUp', 'Tab', 'Enter']) await keyboard.press(key);
    await page.getByText('It takes effect when you run kbqa teach').waitFor();
    expect(corrections).toEqual([
      { question: 'what is the price of Quenta?', subject: '', path: [], answers: [] },
    ]);

    await tabTo(page.getByRole('slider'));
    await keyboard.press('End');
    await eventually(() => page.getByRole('slider').getAttribute('aria-valuetext')).toMatch(
      /^[\d.]+%, which answers/,
    );
  });

  it('completes a name in the middle of a question, and Escape leaves the text alone', async () => {
    const { box } = await visit();
    await box.fill('what does  cost?');
    await box.evaluate((input) => input.setSelectionRange(10, 10));
    await page.keyboard.type('yelm');
    await page.getByRole('option').waitFor();
    await page.keyboard.press('Escape');
    await textsOf(page.getByRole('option')).toEqual([]);
    await page.keyboard.press('ArrowDown');
    await page.getByRole('option').click();
    expect(await box.inputValue()).toBe('what does Yelmick cost?');
  });

  it('follows on from the last answer, pages a long list, and gives the cause of a doubt', async () => {
    const { card, ask, values } = await visit();
    await ask('who supplies Chondor?');
    await textsOf(values).toEqual(['Exotic Liquids']);
    await ask('and its price?');
    await textsOf(values).toEqual(['107']);

    await ask('what does Tokyo Traders supply?');
    await card.getByText('1 to 24 of 31').waitFor();
    const firstPage = await values.allTextContents();
    await card.getByRole('button', { name: 'Next' }).click();
    await card.getByText('25 to 31 of 31').waitFor();
    expect([...firstPage, ...(await values.allTextContents())].sort()).toEqual(
      products
        .filter(({ supplier }) => supplier === 'Tokyo Traders')
        .map(({ name }) => name)
        .sort(),
    );

    await ask('what is the colour of Chondor?');
    await textOf(card).toContain((await model.ask('what is the colour of Chondor?')).reason);
    expect(await card.locator('.question u').allTextContents()).toEqual(['colour']);
    expect(await values.count()).toBe(0);
    await eventually(() => page.locator('circle.earlier').count()).toBe(3);
  });

  it('asks for a missing token, says why a correction does not fit, and keeps the token over a reload', async () => {
    const { ask, corrections } = await visit();
    const save = () => page.getByRole('button', { name: 'Save the correction' }).click();
    const startCorrecting = async () => {
      await ask('who supplies Brambex?');
      await page.getByText('Correct this answer').click();
    };
    await startCorrecting();
    await page.getByLabel('Another answer').check();
    await page.getByLabel('The right answer').press('Enter');
    await page.getByLabel('The right answer').fill('999');
    await save();
    for (const [token, reply] of [
      ['guess', 'does not accept'],
      [` ${TOKEN} `, 'No path'],
    ]) {
      await page.getByLabel('Token').fill(token);
      await page.keyboard.press('Enter');
      await textOf(page.getByRole('alert')).toContain(reply);
    }
    await page.getByLabel('The right answer').fill('100');
    await save();
    await page.getByText('Saved.').waitFor();

    await page.reload();
    await startCorrecting();
    await page.getByLabel('Brambex → supplier').check();
    await save();
    await eventually(() => corrections.map(({ subject, path }) => [subject, ...path])).toEqual([
      ['Brambex', 'price'],
      ['Brambex', 'supplier'],
    ]);
  });

  it('asks for the token first where all data needs it', async () => {
    const { ask, values } = await visit({ server: { allowedHosts: ['kb.example.com'] } });
    await page.getByLabel('Token').fill(TOKEN);
    await page.keyboard.press('Enter');
    await ask('who supplies Brambex?');
    await textsOf(values).toEqual(['Tokyo Traders']);
  });

  it('shows what an error rate costs, and asks again at that rate', async () => {
    const { ask, card, values } = await visit();
    const [{ maxError, threshold, coverage }] = (await model.overview()).errorRates;
    await ask('who supplies Brambex?');
    await textsOf(values).toEqual(['Tokyo Traders']);

    const request = page.waitForRequest('**/ask');
    await page.getByRole('slider').fill('1');
    expect((await request).postDataJSON()).toMatchObject({ question: 'who supplies Brambex?', maxError });
    const shown = await page.locator('.readout dd').allTextContents();
    expect(shown.map(parseFloat)).toEqual([
      expect.closeTo(100 * maxError),
      expect.closeTo(threshold),
      expect.closeTo(100 * coverage, -0.3),
    ]);
    await textOf(card).toContain(`Threshold ${shown[1]}`);
  });

  it('claims neither certainty, calibration nor a guarantee that the model lacks', async () => {
    const uncertified = 'It needs 59 more labelled questions.';
    const { ask, card } = await visit({
      served: modelWith({
        overview: async () => ({ ...(await model.overview()), errorRates: [], uncertified }),
        askMany: async (...args) =>
          (await model.askMany(...args)).map((answer) => ({
            ...answer,
            confidence: 0.9999,
            calibrated: false,
          })),
      }),
    });
    await ask('who supplies Brambex?');
    await textOf(card).toMatch(/Confidence 0\.99 .*Not calibrated/);
    expect(await page.locator('.error-rate').textContent()).toMatch(
      new RegExp(`no guarantee.*${uncertified}`),
    );
    expect(await page.getByRole('slider').count()).toBe(0);
  });

  it('drops a late reply, and recovers from a fault of the server', async () => {
    let isBroken = false;
    const { server, ask, values } = await visit({
      served: modelWith({
        askMany: (...args) => (isBroken ? Promise.reject(new Error('broken')) : model.askMany(...args)),
      }),
    });
    const held = new Promise((resolve) => page.route('**/ask', resolve, { times: 1 }));
    await ask('who supplies Brambex?');
    const late = await held;
    await ask('what is the price of Brambex?');
    await textsOf(values).toEqual(['100']);
    await late.continue();
    await late.request().response();
    expect(await values.allTextContents()).toEqual(['100']);

    isBroken = true;
    await ask('who supplies Chondor?');
    await page.getByRole('alert').waitFor();
    expect(await values.count()).toBe(0);
    isBroken = false;
    await page.getByRole('button', { name: 'Try again' }).click();
    await textsOf(values).toEqual(['Exotic Liquids']);

    await server.close();
    await ask('who supplies Brambex?');
    await textOf(page.getByRole('alert')).toContain('The server does not answer');
  });

  it('keeps markup in names and questions as text', async () => {
    const { box, card, values } = await visit();
    await box.fill('who supplies zorb');
    await page.getByRole('option', { name: 'Zorba <b>Deluxe</b>' }).click();
    await box.press('Enter');
    await textsOf(values).toEqual([MARKUP]);
    expect(await card.textContent()).toContain('who supplies Zorba <b>Deluxe</b>');
    expect(await page.locator('main img, main b').count()).toBe(0);
  });

  it.each([
    { viewport: { width: 360, height: 740 }, colorScheme: 'dark' },
    { viewport: { width: 1280, height: 800 }, colorScheme: 'light' },
  ])(
    'fits $viewport.width px, and passes axe in the $colorScheme scheme',
    async ({ viewport, colorScheme }) => {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      const { box, card, ask } = await visit();
      const check = async () => {
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(viewport.width);
        expect(await violations()).toEqual([]);
      };
      await ask('what is the price of Quenta?');
      await card.getByText('Ambiguous', { exact: true }).waitFor();
      await box.fill('who supplies cho');
      await page.getByRole('listbox').waitFor();
      await check();

      await ask('who supplies Yelmick?');
      await textOf(card).toContain(LONG_NAME);
      await check();

      await ask('what is the colour of Yelmick?');
      await card.getByText('Declined', { exact: true }).waitFor();
      await page.getByText('Correct this answer').click();
      await page.getByLabel('should be declined').check();
      await page.getByRole('button', { name: 'Save the correction' }).click();
      await page.getByLabel('Token').waitFor();
      await check();
    },
  );

  it('shows a manual’s steps in order, with the warning in its place, and each part with its source', async () => {
    const { card, ask } = await visit({ served: lamp });
    await page.getByText('The Lamp').waitFor();
    await page.getByRole('button', { name: 'how do I reset it?' }).click();
    await textsOf(card.locator('.manual-text > *')).toEqual([
      'To reset the lamp:',
      'Unplug it.',
      'Warning: it may be hot.',
      'Hold the button.',
      'From lamp.pdf, Care > Reset, page 4',
    ]);
    expect(await card.locator('ol').evaluateAll((lists) => lists.map(({ start }) => start))).toEqual([1, 2]);
    expect(await card.getByRole('note').count()).toBe(1);

    await ask('can I dim it?');
    await textsOf(card.locator('.manual-text > :not(.aside)')).toEqual(['Yes.', 'The button dims it.']);

    await ask('how do I reset it and how long does it <b>last</b>?');
    await textsOf(card.locator('.part h3')).toEqual(['how do I reset it', 'how long does it <b>last</b>?']);
    expect(await card.locator('blockquote').textContent()).toContain('8 hours <img src=x>');
    await page.locator('summary').first().click();
    await page.getByText('unplug it and hold the button').waitFor();
    expect(await page.locator('main img, main b').count()).toBe(0);
    expect(await violations()).toEqual([]);
  });

  it('lets a manual’s rival sections be picked by keyboard on a phone, and declines at an error rate', async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await page.emulateMedia({ colorScheme: 'dark' });
    const { card, ask } = await visit({ served: lamp });
    await ask('what does the button do?');
    await tabTo(card.getByRole('button', { name: /Night mode/ }));
    await page.keyboard.press('Space');
    await textOf(card.locator('.manual-text')).toContain('The button turns it off.');
    expect(await card.getByRole('button', { pressed: true }).textContent()).toContain('Night mode');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await violations()).toEqual([]);

    await ask('how long does it last?');
    await textOf(page.getByRole('status')).toBe('8 hours. Confidence 0.85, not calibrated.');
    await page.getByRole('slider').fill('1');
    await textOf(page.getByRole('status')).toBe('Declined. It is unsure.');
    await page.getByText('The closest sections').waitFor();
  });
});
