import fc from 'fast-check';
import { expect, it } from 'vitest';
import { jsonLine, printable } from './terminal.js';

const text = fc.string({ unit: fc.constantFrom(...'\0\b\n\r\x1b\x7f\x9b\u2028\u202e\\"a é') });

it('lets no control character through, and keeps JSON exact', () => {
  const property = fc.property(text, (text) => {
    expect(printable(text) + jsonLine(text)).toMatch(/^[ -~é]*$/);
    expect(JSON.parse(jsonLine({ text }))).toEqual({ text });
  });
  fc.assert(property, { seed: 1 });
});

it('leaves writing in any script as it is', () => {
  expect(printable('北京 می‌خواهم 👩‍🔬')).toBe('北京 می‌خواهم 👩‍🔬');
});
