import fc from 'fast-check';
import { expect, it } from 'vitest';
import { forestOf } from './forest.js';

it('has one node for each distinct prefix, sorted by depth and then by parent', () => {
  const property = fc.property(
    fc.array(fc.array(fc.nat(2), { maxLength: 5 })),
    fc.boolean(),
    (sequences, reversed) => {
      const { parents, inputs, levels, ends } = forestOf(sequences, reversed);
      const path = (node) => (node < 0 ? [] : [...path(parents[node]), inputs[node]]);
      const read = sequences.map((sequence) => (reversed ? sequence.toReversed() : sequence));
      const prefixes = new Set(
        read.flatMap((sequence) => sequence.map((_, at) => String(sequence.slice(0, at + 1)))),
      );
      expect([...ends].map(path)).toEqual(read);
      expect(parents.length).toBe(prefixes.size);
      expect(parents).toEqual(parents.toSorted());
      parents.forEach((_, node) => expect(levels.findIndex((first) => first > node)).toBe(path(node).length));
    },
  );
  fc.assert(property, { seed: 1 });
});
