import { describe, expect, it, vi } from 'vitest';
import { encodeUnifiedQa, UnifiedQa } from './unified-qa.js';

function reader(name, { text = '', probabilities = [] }) {
  const model = {
    name,
    generate: vi.fn(async () => ({ text, probability: 0.5 })),
    score: vi.fn(async () => probabilities.map(Math.log)),
  };
  return { model, qa: new UnifiedQa(model) };
}

describe('the encoding', () => {
  it('puts the question, the choices and the context on one line, in lower case', () => {
    expect(encodeUnifiedQa({ question: 'Which is best conductor?', choices: ['Iron', 'feather'] })).toBe(
      'which is best conductor? \\n (a) iron (b) feather',
    );
    expect(encodeUnifiedQa({ question: 'Who?', choices: ['Al'], context: "It was\n'Al'." })).toBe(
      'who? \\n (a) al \\n it was al.',
    );
    expect(encodeUnifiedQa({ question: 'Is it on?', context: 'It is.' })).toBe('is it on? \\n it is.');
  });

  it('refuses more choices than there are letters', () => {
    expect(() => encodeUnifiedQa({ question: 'Which?', choices: Array(27).fill('x') })).toThrow(/26 choices/);
  });

  it('is all that a UnifiedQA checkpoint gets', async () => {
    const { model, qa } = reader('allenai/unifiedqa-t5-base', { probabilities: [0.3, 0.1, 0.1] });
    await qa.answer('How long', 'Ten seconds.');
    expect(model.generate.mock.calls[0][0]).toBe('how long? \\n ten seconds.');
    expect(await qa.confirm('Is it on?', 'It is.')).toBeCloseTo(0.75);
    await qa.choose('Which?', ['Red', 'Blue', 'Grey']);
    expect(model.score.mock.calls).toEqual([
      ['is it on? \\n it is.', ['yes', 'no']],
      ['which? \\n (a) red (b) blue (c) grey', ['red', 'blue', 'grey']],
    ]);
  });
});

it('gives another checkpoint instructions, and makes its scores sum to 1', async () => {
  const { model, qa } = reader('google/flan-t5-base', { probabilities: [0.1, 0.3, 0.1] });
  expect(await qa.choose('Which?', ['Red', 'Blue', 'Grey'], 'It is Blue.')).toEqual(
    [0.2, 0.6, 0.2].map((share) => expect.closeTo(share)),
  );
  expect(model.score.mock.calls[0]).toEqual([
    expect.stringMatching(/^It is Blue\..*Which\?.*\(B\) Blue/s),
    ['(A)', '(B)', '(C)'],
  ]);
  expect(await qa.confirm('Is it on?', 'It is.')).toBeLessThan(0.25);
  expect(await qa.judge('Is it on?', 'It is red.')).toBeCloseTo(Math.log(1 / 3));
});

describe('generated text', () => {
  const supports = async (context, text, question = 'What?') =>
    (await reader('t5', { text }).qa.answer(question, context)).supported;

  it.each([
    ['Hold the Power button for 10 seconds.', 'hold power button for 10 seconds.'],
    ['It runs at 16,000 rpm.', '16,000 rpm'],
    ['Use a 5V supply.', '5 V'],
    ['Keep it above −5 °C.', '-5°C'],
    ['Don’t use alcohol.', "don't use alcohol"],
    ['If it does not start, hold Reset.', 'hold Reset'],
    ['Hold Reset if it does not start.', 'hold Reset'],
    ['Do not use alcohol. Use water.', 'water'],
    ['It runs for 3 days without charging.', '3 days'],
    ['電源ボタンを押します。', '電源ボタン'],
  ])('is supported by "%s" when it is "%s"', async (context, text) => {
    expect(await supports(context, text)).toBe(true);
  });

  it.each([
    ['Press Menu, then Back.', 'Back then Menu'],
    ['Hold Power for 10 seconds or Mute for 3 seconds.', 'hold Power for 3 seconds'],
    ['Wait 1.5 seconds.', '5 seconds'],
    ['It runs at 16,000 rpm.', '16'],
    ['Wait 10–15 minutes.', '15 minutes'],
    ['Keep it above -5 °C.', '5 °C'],
    ['Press F12.', '12'],
    ['Install v2.5 first.', 'v2'],
    ['Press button B.', 'button A'],
    ['Choose Power. Save is below.', 'Power Save'],
    ['Do not remove the battery.', 'remove the battery'],
    ['Remove the battery.', 'do not remove the battery'],
    ['Never use alcohol, benzene or thinner.', 'thinner'],
    ["Bluetooth isn't supported.", 'Bluetooth'],
    ['It is unsafe.', 'safe'],
    ['If there is no answer, hang up.', '<no answer>'],
    ['That is unanswerable.', 'unanswerable'],
    ['Choose Yes.', 'yes'],
    ['Anything.', ''],
  ])('is not supported by "%s" when it is "%s"', async (context, text) => {
    expect(await supports(context, text)).toBe(false);
  });

  it('may be what the context denies, if the question asks for that', async () => {
    expect(await supports('Never use alcohol.', 'alcohol', 'What should I avoid?')).toBe(true);
  });
});
