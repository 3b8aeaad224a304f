import { FLAG, Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import { contextOf } from '@kbqa/candidate-gen';
import { expect, it } from 'vitest';

// Each package stands alone and so has a flag of its own. Training spares the encoder's from word dropout.
it("marks a mention with the encoder's own flag", () => {
  const vocabulary = new Vocabulary([]);
  expect(vocabulary.ids(contextOf(['chai'], { start: 0, end: 1 }))).toEqual([vocabulary.id(FLAG)]);
});
