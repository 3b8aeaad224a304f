import { expect, it } from 'vitest';
import { blocksOf, headingsOf } from '../fixtures/read.js';

const MANUAL = `Kettle
======

1.1 Filling

Open the lid and fill the kettle with cold wa-
ter up to the line that is marked on the side
of the jug.

1. Put the kettle on its base and press the
   switch down.
   a) Wait.
2. Pour.

Light   Meaning
-----   -------
Red     Heating
`.replaceAll('\n', '\r\n');

it('finds underlined and numbered headings', async () => {
  expect(await headingsOf('a.txt', MANUAL)).toEqual(['Kettle', 'Kettle > 1.1 Filling']);
});

it('undoes hard wrapping, and finds lists and tables', async () => {
  expect(await blocksOf('a.txt', MANUAL)).toEqual([
    {
      kind: 'paragraph',
      text: 'Open the lid and fill the kettle with cold water up to the line that is marked on the side of the jug.',
    },
    {
      kind: 'list',
      ordered: true,
      items: ['Put the kettle on its base and press the switch down.\n- Wait.', 'Pour.'],
    },
    { kind: 'table', header: ['Light', 'Meaning'], rows: [['Red', 'Heating']] },
  ]);
});

it('leaves a lone number in its sentence', async () => {
  expect(await blocksOf('a.txt', '12. That is the answer.')).toEqual([
    { kind: 'paragraph', text: '12. That is the answer.' },
  ]);
});
