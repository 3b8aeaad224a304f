import * as peer from '@huggingface/transformers';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reference, tiny } from '../fixtures/tiny.js';
import { Checkpoint } from './checkpoint.js';
import { Tokenizer } from './tokenizer.js';

const open = async (name) => new Tokenizer(peer, await Checkpoint.open(tiny(name), {}));

describe.each(Object.entries(reference.tokens))('the tokenizer of %s', (name, expected) => {
  it("gives Python's tokens", async () => {
    const tokenizer = await open(name);
    expect(reference.texts.map((text) => tokenizer.encode(text))).toEqual(expected);
  });

  it('gives a word at a time what the peer gives for the whole text', async () => {
    const [tokenizer, whole] = [await open(name), await peer.AutoTokenizer.from_pretrained(tiny(name))];
    const unit = fc.constantFrom('hold', 'Red', "'s", ...' \n\té😀電,.-£5^`\u0301');
    const property = fc.property(fc.string({ unit, maxLength: 30 }), (text) => {
      expect(tokenizer.single(tokenizer.encode(text)).ids).toEqual(whole.encode(text));
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

it('places words in the text as it was given', async () => {
  const text = ' İt😀 nai\u0308ve, 電源!';
  const words = (await open('bert')).words(text).map(({ start, end }) => text.slice(start, end));
  expect(words).toEqual(['İt😀', 'nai\u0308ve', ',', '電', '源', '!']);
});
