import { createServer } from '@kbqa/server';
import { expect, it, onTestFinished } from 'vitest';
import { startOxigraph } from '../../kb-sparql/test/oxigraph-server.js';
import { checkCorrection } from '../src/check-correction.js';
import { train } from '../src/index.js';
import { facts, quickTraining } from './tiny-shop.js';

const EX = 'http://example.org/';

it('serves a model whose facts are in a SPARQL store, through an outage', async () => {
  const store = await startOxigraph(
    facts.map(([name, step, value]) => `<${EX}${name}> <${EX}${step}> "${value}" .`).join('\n'),
  );
  onTestFinished(() => store.stop());
  const model = await train(store.url, quickTraining(EX));
  onTestFinished(() => model.close());
  const app = createServer(model);

  store.intercept = ({ response }) => response.writeHead(403).end();
  expect((await app.inject('/names?q=bram')).json().names).toEqual([{ id: `${EX}Brambex`, name: 'Brambex' }]);
  const refused = await app.inject('/about');
  expect([refused.statusCode, refused.body.includes(store.url)]).toEqual([502, false]);

  store.intercept = () => false;
  const { facts: count, examples } = (await app.inject('/about')).json();
  const { answers } = (
    await app.inject({ method: 'POST', url: '/batch', body: { questions: examples } })
  ).json();
  expect([count, ...answers.map(({ status }) => status)]).toEqual([40, 'answered', 'answered']);
  const correction = { question: 'damage for Brandor?', subject: '', path: [], answers: ['101'] };
  expect(await checkCorrection(correction, model)).toMatchObject({ path: [`${EX}price`] });
});
