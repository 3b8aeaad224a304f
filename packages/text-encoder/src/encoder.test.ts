import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@kbqa/kb-index';
import { packTensors, readTensors } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { describe, expect, it, vi } from 'vitest';
import { gapsFrom, greatestGap, tinyBert } from '../fixtures/reference.js';
import reference from '../fixtures/tiny-bert.json';
import { openEncoder, randomCheckpoint } from './index.js';
import { loadEncoder, writeCheckpoint } from './node.js';

const json = (content) => new TextEncoder().encode(JSON.stringify(content));
const parsed = (bytes) => JSON.parse(new TextDecoder().decode(bytes));
const files = await randomCheckpoint(['a b c']);
const withTensors = (change) => ({
  ...files,
  'model.safetensors': packTensors(new Map(change([...readTensors(files['model.safetensors'])]))),
});
const withConfig = (settings) => ({
  ...files,
  'config.json': json({ ...parsed(files['config.json']), ...settings }),
});
const statesOf = (encoder, inputs, options?) =>
  encoder.infer((pass) => pass.encode(inputs, options).dataSync());

describe('the encoder', () => {
  it('gives the outputs and gradients of transformers, and prints nothing', async () => {
    const warn = vi.spyOn(console, 'warn');
    const { outputs, gradients } = gapsFrom(reference, await tinyBert());
    expect(outputs).toBeLessThan(1e-5);
    expect(gradients).toBeLessThan(1e-5);
    expect(warn).not.toHaveBeenCalled();
  });

  it('gives the same states in two ranges of layers as in one', async () => {
    const encoder = await tinyBert();
    const { inputs } = reference;
    const split = encoder.infer((pass) =>
      pass.transform(pass.encode(inputs, { layers: 1 }), inputs, encoder.layers.slice(1)).dataSync(),
    );
    expect(split).toEqual(statesOf(encoder, inputs));
  });

  it('adds a row of every extra table', async () => {
    const encoder = await tinyBert();
    const segments = encoder.embeddings.types.get('token_type_embeddings').values;
    const difference = segments.slice(24).map((value, at) => value - segments[at]);
    const before = statesOf(encoder, [{ ids: [2, 5], types: { token_type_embeddings: [0, 1] } }]);
    encoder.weights.get('embeddings.ranks.weight', [2, 24], [...new Float32Array(24), ...difference]);
    expect(greatestGap(statesOf(encoder, [{ ids: [2, 5], types: { ranks: [0, 1] } }]), before)).toBeLessThan(
      1e-5,
    );
  });

  it.each([
    [{ ids: [2, 12] }, 'has 12 rows, so it has no row 12'],
    [{ ids: Array(33).fill(2) }, 'position_embeddings.weight has 32 rows'],
    [{ ids: [2, 3], positions: [0] }, 'has 2 tokens, but 1 rows'],
    [{ ids: [2], types: { ranks: [0] } }, 'no table "ranks"'],
    [{ ids: [2, 3], visible: [1] }, 'visible must hold 2 × 2'],
  ])('refuses the input %j, and holds no memory after it', async (input, message) => {
    const encoder = await tinyBert();
    const held = encoder.device.kernels.bytesInUse;
    expect(() => statesOf(encoder, [input])).toThrow(message);
    expect(encoder.device.kernels.bytesInUse).toBe(held);
  });

  it("leaves the application's backend and tensors as they were", async () => {
    const { MathBackendCPU } = await import('@tensorflow/tfjs-backend-cpu');
    tf.registerBackend('own', () => new MathBackendCPU());
    await tf.setBackend('own');
    const encoder = await openEncoder(files);
    await encoder.embed(['a b', '']);
    encoder.dispose();
    expect([tf.getBackend(), tf.engine().state.numTensors, encoder.device.kernels.bytesInUse]).toEqual([
      'own',
      0,
      0,
    ]);
    await tf.setBackend('cpu');
  });

  it('cuts the longer text of a pair first', async () => {
    const { tokenizer } = await openEncoder(files);
    const cut = (first, second) =>
      Array.from(tokenizer.pair(first, second, 8).ids, (id) => tokenizer.tokenOf(id));
    expect(cut('A', 'b b b b b b').join(' ')).toBe('[CLS] a [SEP] b b b b [SEP]');
    expect(cut('a a a a a', 'b b b b').join(' ')).toBe('[CLS] a a a [SEP] b b [SEP]');
  });
});

describe('a checkpoint', () => {
  it('comes back from a folder with its weights and pooling', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'kbqa-'));
    const encoder = Object.assign(await tinyBert(), { pooling: 'max', maxTokens: 4 });
    await writeCheckpoint(folder, encoder.toFiles());
    const opened = await loadEncoder(folder, { threads: 1, backend: 'simd' });
    expect(await opened.embed(['a b c d'])).toEqual(await encoder.embed(['a b']));
    rmSync(folder, { recursive: true });
    await expect(loadEncoder(folder)).rejects.toThrow('Cannot read the folder');
  });

  it('is saved with the tensors that it came with', async () => {
    const ids = { dtype: 'I64', shape: [1, 1], bytes: new Uint8Array(8) };
    const source = withTensors((tensors) => [...tensors, ['embeddings.position_ids', ids]]);
    const saved = (await openEncoder({ ...source, 'onnx/model.onnx': new Uint8Array() })).toFiles();
    expect(readTensors(saved['model.safetensors'])).toEqual(readTensors(source['model.safetensors']));
    expect(saved).not.toHaveProperty(['onnx/model.onnx']);
  });

  it("opens with a prefix and TensorFlow's names, and saves the prefix beside a head", async () => {
    const rename = (name) =>
      `tapas.${name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta')}`;
    const encoder = await openEncoder(
      withTensors((all) => all.map(([name, tensor]) => [rename(name), tensor])),
    );
    expect(await encoder.embed(['a'])).toEqual(await (await openEncoder(files)).embed(['a']));
    encoder.weights.get('output_bias', [], 0);
    const saved = readTensors(encoder.toFiles()['model.safetensors']);
    expect(saved.get('output_bias').shape).toEqual([]);
    expect(saved.has('bert.embeddings.LayerNorm.weight')).toBe(true);
  });

  it.each([
    ['no config.json', { 'vocab.txt': files['vocab.txt'] }],
    ['config.json is not JSON', { ...files, 'config.json': Uint8Array.of(60) }],
    ['model_type is "mpnet"', withConfig({ model_type: 'mpnet' })],
    ['is [64, 32], not [128, 32]', withConfig({ intermediate_size: 128 })],
    ['no "encoder.layer.2.', withConfig({ num_hidden_layers: 3 })],
    [
      'but its shape needs',
      { ...files, 'model.safetensors': files['model.safetensors'].subarray(0, 20_000) },
    ],
    ['model.safetensors is damaged', { ...files, 'model.safetensors': json('version https://git-lfs') }],
    ['another way than mean', { ...files, '1_Pooling/config.json': json({ pooling_mode_lasttoken: true }) }],
  ])('is refused with "%s"', async (message, faulty) => {
    await expect(openEncoder(faulty)).rejects.toThrow(message);
    await expect(openEncoder(faulty)).rejects.toBeInstanceOf(InputError);
  });
});
