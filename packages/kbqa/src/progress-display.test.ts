import { expect, it, vi } from 'vitest';
import { ProgressDisplay } from './progress-display.js';

/** A resumed run, which starts half done and then does a hundredth each second. */
function showResumedRun(isTTY) {
  let written = '';
  let seconds = 0;
  const stream = { isTTY, write: (text) => (written += text) };
  const display = new ProgressDisplay(stream, () => seconds * 1000);
  for (; seconds <= 25; seconds++) {
    display.onProgress({ stage: 'Training', done: 50 + seconds, total: 100, detail: 'epoch 2' });
  }
  display.onNote('Done\x07');
  return written;
}

it('writes sparse plain lines to a log, with the time left at the speed of this run', () => {
  expect(showResumedRun(false).split('\n')).toEqual([
    'Training: 50%, epoch 2',
    'Training: 60%, 40 s left, epoch 2',
    'Training: 70%, 30 s left, epoch 2',
    'Done\\u0007',
    '',
  ]);
});

it('draws a bar on a terminal', () => {
  vi.stubEnv('TERM', 'xterm');
  expect(showResumedRun(true)).toContain('Training ███████████████░░░░░ 75%, 25 s left, epoch 2');
});
