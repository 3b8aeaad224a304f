import { InputError } from '@kbqa/kb-index';
import { packTensors, readTensors } from '@kbqa/training';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { expectClose, jsonFile, reference, tiny, useScratch } from '../fixtures/tiny.js';
import { loadCrossEncoder, loadEmbedder, loadSpanReader, loadTextToText, readCheckpoint } from './index.js';

useScratch();
const { question, texts, outputs, embeddings } = reference;
const exact = { precision: 'float32', threads: 1 };
const rounded = { threads: 1 };
const bert = await readCheckpoint(tiny('bert'));
const flat = (vectors) => vectors.flatMap((vector) => [...vector]);
const anyText = fc.string({
  unit: fc.constantFrom(...'hold red é😀電 ,.\n\u0301\u200b'),
  maxLength: 200,
  size: 'max',
});

async function expectVectors(source, expected, role = 'passage') {
  const embedder = await loadEmbedder(source, exact);
  expectClose(flat(await embedder.embed(texts, role)), flat(expected), 1e-5);
}

describe('an embedder', () => {
  it("gives sentence-transformers' vectors, and nearly so in int8", async () => {
    await expectVectors(tiny('bert'), embeddings.mean);
    const embedder = await loadEmbedder(tiny('bert'), rounded);
    expect(embedder.dimension).toBe(16);
    expectClose(flat(await embedder.embed(texts, 'passage')), flat(embeddings.mean), 0.02);
  });

  it.each([
    ['cls', { '1_Pooling/config.json': { pooling_mode_cls_token: true, pooling_mode_mean_tokens: false } }],
    ['max', { '1_Pooling/config.json': { pooling_mode: 'max' } }],
    ['short', { 'sentence_bert_config.json': { max_seq_length: 8 } }],
    ['passage', { 'config_sentence_transformers.json': { prompts: { query: 'q', document: 'passage: ' } } }],
    [
      'withoutPrompt',
      {
        'config_sentence_transformers.json': { prompts: { any: 'query: ' }, default_prompt_name: 'any' },
        '1_Pooling/config.json': { pooling_mode: 'mean', include_prompt: false },
      },
    ],
  ])('follows the settings for "%s"', (name, settings) => {
    const files = Object.entries(settings).map(([path, content]) => [path, jsonFile(content)]);
    return expectVectors({ ...bert, ...Object.fromEntries(files) }, embeddings[name]);
  });

  it("reads DPR's layout, old names for the norms, shards and a bare vocab.txt", async () => {
    const { 'model.safetensors': weights, 'tokenizer.json': tokenizer, ...rest } = bert;
    const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
    const tensors = [...readTensors(weights)].map(([name, tensor]) => [
      `ctx_encoder.bert_model.${name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')}`,
      tensor,
    ]);
    const { vocab } = parse(tokenizer).model;
    const pieces = Object.keys(vocab).sort((a, b) => vocab[a] - vocab[b]);
    const files = {
      ...rest,
      'config.json': jsonFile({ ...parse(bert['config.json']), model_type: 'dpr' }),
      'vocab.txt': new TextEncoder().encode(pieces.join('\n')),
      'model-00001-of-00002.safetensors': packTensors(new Map(tensors.slice(0, 9))),
      'model-00002-of-00002.safetensors': packTensors(new Map(tensors.slice(9))),
    };
    await expectVectors(files, embeddings.cls);
  });

  it('gives a text the same vector in any company, reports progress and stops', async () => {
    const embedder = await loadEmbedder(tiny('bert'), rounded);
    const onProgress = vi.fn();
    const vectors = await embedder.embed(['', ...texts], 'passage', { onProgress });
    expect(await embedder.embed([texts[1]], 'passage')).toEqual([vectors[2]]);
    expect(Math.hypot(...vectors[0])).toBeCloseTo(1);
    expect(onProgress).toHaveBeenLastCalledWith({ stage: 'Embedding passages', done: 5, total: 5 });
    await expect(embedder.embed(texts, 'passage', { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
    await Promise.all([embedder.dispose(), embedder.dispose()]);
  });

  it('has a fingerprint that follows the weights, the pooling and the precision, and not the place', async () => {
    const of = async (source, options = rounded) => (await loadEmbedder(source, options)).fingerprint;
    expect(await of(bert)).toBe(await of(tiny('bert')));
    const max = { ...bert, '1_Pooling/config.json': jsonFile({ pooling_mode: 'max' }) };
    const all = [await of(bert), await of(bert, exact), await of(max), await of(tiny('bert-reader'))];
    expect(new Set(all).size).toBe(4);
  });

  it.each([
    [
      { 'modules.json': jsonFile([{ type: 'sentence_transformers.models.Dense', path: '2_Dense' }]) },
      /Dense module/,
    ],
    [{ '1_Pooling/config.json': jsonFile({ pooling_mode_lasttoken: true }) }, /pools by "lasttoken"/],
  ])('refuses a step that it would get wrong', (files, message) =>
    expect(loadEmbedder({ ...bert, ...files })).rejects.toThrow(message),
  );
});

it.each(Object.entries(reference.logOdds))("%s gives transformers' log odds", async (name, expected) => {
  expectClose(await (await loadCrossEncoder(tiny(name), exact)).score(question, texts), expected, 1e-5);
  expectClose(await (await loadCrossEncoder(tiny(name), rounded)).score(question, texts), expected, 0.05);
});

describe.each(Object.entries(reference.spans))('%s', (name, expected) => {
  it('finds the span that Python does, across windows', async () => {
    const [reader, quick] = [
      await loadSpanReader(tiny(name), exact),
      await loadSpanReader(tiny(name), rounded),
    ];
    for (const [at, { text, logit, probability }] of expected.entries()) {
      expect(await reader.read(question, texts[at])).toMatchObject({
        text,
        logit: expect.closeTo(logit, 4),
        probability: expect.closeTo(probability, 5),
      });
      expectClose([(await quick.read(question, texts[at])).logit], [logit], 0.1);
    }
  });

  it('gives a slice of any passage that splits no character, or nothing for a blank one', async () => {
    const reader = await loadSpanReader(tiny(name), rounded);
    expect([await reader.read(question, ''), await reader.read(question, ' \n')]).toEqual([
      undefined,
      undefined,
    ]);
    const property = fc.asyncProperty(anyText, anyText, async (asked, tail) => {
      const { text, start, end } = await reader.read(asked, `red${tail}`);
      expect(text).toBe(`red${tail}`.slice(start, end).trim());
      expect(text.isWellFormed()).toBe(true);
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe.each(Object.entries(reference.generations))('%s', (name, expected) => {
  const inputs = [texts[0], texts[2].slice(0, 92)];

  it('writes and scores as transformers does', async () => {
    const model = await loadTextToText(tiny(name), exact);
    for (const [at, { text, logProbability, scores }] of expected.entries()) {
      const written = await model.generate(inputs[at], { maxTokens: 12 });
      expect(written.text).toBe(text);
      expectClose([Math.log(written.probability)], [logProbability], 1e-4);
      expectClose(await model.score(inputs[at], outputs), scores, 1e-4);
    }
  });

  it('scores nearly so in int8, whatever the other outputs', async () => {
    const model = await loadTextToText(tiny(name), rounded);
    const scores = await model.score(inputs[0], Array(8).fill(outputs).flat());
    expectClose(scores, Array(8).fill(expected[0].scores).flat(), 0.6);
    expectClose(await model.score(inputs[0], [outputs[1]]), [scores[1]], 1e-3);
  });
});

it('keeps both ends of an input that is too long', async () => {
  const model = await loadTextToText(tiny('t5'), exact);
  const score = (words) => model.score(`how ${'red '.repeat(words)}long`, ['it']);
  expect(await score(500)).toEqual(await score(61));
  expect(await score(60)).not.toEqual(await score(61));
});

it.each([
  [loadSpanReader, 'bert', /cannot be used for question-answering.*qa_outputs/],
  [loadCrossEncoder, 'distilbert-reader', /cannot be used for text-classification/],
  [loadCrossEncoder, 'roberta-onnx', /was not made for text-classification/],
  [loadTextToText, 'bert', /is a bert model.*optimum-cli/],
  [loadEmbedder, 't5', /is a t5 model.*optimum-cli/],
])('says what is wrong with a checkpoint for another task (%#)', async (load, name, message) => {
  const loading = load(tiny(name));
  await expect(loading).rejects.toThrow(InputError);
  await expect(loading).rejects.toThrow(message);
});
