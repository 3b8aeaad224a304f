import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { fetchCheckpoint } from '@kbqa/checkpoints';
import { KbIndex } from '@kbqa/kb-index';
import { expect, it } from 'vitest';
import reference from '../fixtures/minilm.json';
import { gapsFrom, greatestGap } from '../fixtures/reference.js';
import { KBert, openEncoder } from '../src/index.js';
import { loadEncoder, readCheckpoint } from '../src/node.js';

const node = fileURLToPath(new URL('../../../.cache/tfjs-node/node', import.meta.url));
const script = fileURLToPath(new URL('gaps-on-tfjs-node.js', import.meta.url));
const folder = await fetchCheckpoint('sentence-transformers/all-MiniLM-L6-v2');
const [question, passage] = reference.texts;

it('gives the outputs and gradients of transformers on the SIMD kernels', async () => {
  const { outputs, gradients } = gapsFrom(reference, await loadEncoder(folder, { backend: 'simd' }));
  expect(Math.max(outputs, gradients)).toBeLessThan(1e-4);
});

it.skipIf(process.env.KBQA_REQUIRE_TFJS_NODE !== '1' && !existsSync(node))(
  'gives them on tfjs-node too',
  () => {
    const output = execFileSync(node, ['--import=tsx', '--conditions=@kbqa/source', script, folder]);
    const { outputs, gradients, ...rest } = JSON.parse(output);
    expect(rest).toEqual({ backend: 'tfjs-node', tensors: 0 });
    expect(Math.max(outputs, gradients)).toBeLessThan(1e-4);
  },
);

it('tokenizes as transformers does, from tokenizer.json or from vocab.txt', async () => {
  const files = await readCheckpoint(folder);
  const { vocab } = JSON.parse(new TextDecoder().decode(files['tokenizer.json'])).model;
  const listed = {
    ...files,
    'vocab.txt': Buffer.from(
      Object.keys(vocab)
        .sort((a, b) => vocab[a] - vocab[b])
        .join('\n'),
    ),
  };
  delete listed['tokenizer.json'];
  for (const source of [files, listed]) {
    expect((await openEncoder(source)).tokenizer.pair(question, passage, 512)).toEqual(reference.inputs[0]);
  }
});

it("gives a cross-encoder's own scores where K-BERT finds no entity", async () => {
  const encoder = await loadEncoder(await fetchCheckpoint('cross-encoder/ms-marco-MiniLM-L6-v2'));
  const reranker = new KBert(encoder, { kb: KbIndex.from([['Chai', 'supplier', 'Exotic Liquids']]) });
  const scores = await reranker.score(question, [passage, 'Routers forward packets. '.repeat(200)]);
  expect(greatestGap(scores, reference.scores)).toBeLessThan(1e-4);
});
