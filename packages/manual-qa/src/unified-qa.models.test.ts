import { loadTextToText } from '@kbqa/checkpoints';
import { expect, it } from 'vitest';
import { UnifiedQa } from './unified-qa.js';

it('answers each format of question with flan-t5-base', async () => {
  const model = await loadTextToText('google/flan-t5-base', { threads: 1 });
  const qa = new UnifiedQa(model);
  const context =
    'The lamp is waterproof. It has no battery. To reset it, hold the red button for ten seconds.';

  const answer = await qa.answer('How long do I hold the button?', context);
  expect(answer).toMatchObject({ text: 'ten seconds', supported: true });
  expect((await qa.answer('Who makes the lamp?', context)).supported).toBe(false);
  expect(await qa.confirm('Is the lamp waterproof?', context)).toBeGreaterThan(0.5);
  expect(await qa.confirm('Does the lamp have a battery?', context)).toBeLessThan(0.5);
  expect((await qa.choose('Which button resets it?', ['blue', 'red', 'green'], context))[1]).toBeGreaterThan(
    0.5,
  );
  await model.dispose();
});
