import { describe, expect, it } from 'vitest';
import { expectClose } from '../fixtures/tiny.js';
import { loadCrossEncoder, loadEmbedder, loadSpanReader, loadTextToText } from './index.js';

// The expected numbers are those that Python gives.
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);

describe.each([
  ['float32', 1e-3],
  ['int8', 0.03],
])('in %s', (precision, tolerance) => {
  const options = { precision, threads: 1 };

  it.each(['sentence-transformers', 'Xenova'])('%s/all-MiniLM-L6-v2 compares sentences', async (maker) => {
    const embedder = await loadEmbedder(`${maker}/all-MiniLM-L6-v2`, options);
    const texts = ['The weather is lovely today.', "It's so sunny outside!", 'He drove to the stadium.'];
    const [a, b, c] = await embedder.embed(texts, 'passage');
    expectClose([dot(a, b), dot(a, c), dot(b, c)], [0.666, 0.1046, 0.1411], tolerance);
    await embedder.dispose();
  });

  it('ms-marco-MiniLM-L6-v2 scores passages', async () => {
    const reranker = await loadCrossEncoder('cross-encoder/ms-marco-MiniLM-L6-v2', options);
    const scores = await reranker.score('How many people live in Berlin?', [
      'Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.',
      'Berlin is well known for its museums.',
    ]);
    expectClose(scores, [8.6071, -4.3201], 10 * tolerance);
    await reranker.dispose();
  });
});

it('distilbert finds a span far into a passage of many scripts', async () => {
  const reader = await loadSpanReader('distilbert/distilbert-base-cased-distilled-squad', { threads: 1 });
  const filler = 'The café 😀 opens early, and its naïve sign says 電源. '.repeat(40);
  const passage = `${filler}The lamp was designed by Zoë Müller in 1998. ${filler}`;
  const start = passage.indexOf('Zoë');
  expect(await reader.read('Who designed the lamp?', passage)).toMatchObject({ text: 'Zoë Müller', start });
  await reader.dispose();
});

it('flan-t5-small answers, and scores its answer as it wrote it', async () => {
  const model = await loadTextToText('google/flan-t5-small', { threads: 1 });
  const input = 'To reset the lamp, hold the button for ten seconds.\n\nHow long do I hold the button?';
  const { text, probability } = await model.generate(input);
  expect(text).toBe('ten seconds');
  const [right, wrong] = await model.score(input, [text, 'two hours']);
  expectClose([Math.exp(right)], [probability], 0.05);
  expect(right).toBeGreaterThan(wrong + 3);
  await model.dispose();
});
