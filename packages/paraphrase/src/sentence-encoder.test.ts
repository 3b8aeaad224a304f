import { InputError } from '@kbqa/kb-index';
import { expect, it, vi } from 'vitest';
import { loadEncoder } from './index.js';

const PEER = '@huggingface/transformers';

it('says what to install when the peer is missing', async () => {
  vi.doMock(PEER, () => Promise.reject(new Error('Cannot find package')));
  const loading = loadEncoder('any/model');
  await expect(loading).rejects.toThrow(InputError);
  await expect(loading).rejects.toThrow(`npm install ${PEER}`);
});

it('names a model that cannot be loaded, and the cause', async () => {
  vi.doMock(PEER, () => ({ pipeline: () => Promise.reject(new Error('No model.onnx')) }));
  await expect(loadEncoder('any/model')).rejects.toThrow(/"any\/model" cannot be loaded.*No model.onnx/);
});

it('reports the download of the weights, and stops waiting when aborted', async () => {
  vi.doMock(PEER, () => ({
    pipeline: (_task, _name, { progress_callback: report }) => {
      report({ status: 'progress', file: 'config.json', loaded: 1, total: 1 });
      report({ status: 'progress', file: 'onnx/model.onnx', loaded: 2, total: 9 });
      return new Promise(() => {});
    },
  }));
  const controller = new AbortController();
  const onProgress = vi.fn(() => controller.abort());
  await expect(loadEncoder('any/model', { onProgress, signal: controller.signal })).rejects.toThrow(/abort/);
  expect(onProgress.mock.calls).toMatchObject([[{ done: 2, total: 9 }]]);
});
