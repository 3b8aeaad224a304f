import { describe, expect, it } from 'vitest';
import { conjugate } from './inflection.js';
import { kindWords } from './kind.js';
import { readLabel } from './label-shape.js';
import { lexicon, matchLexicon } from './lexicon.js';
import { wordNet } from './node.js';
import { Random } from './random.js';
import { fill } from './template.js';

describe('the lexicon', () => {
  it('has over 500 properties, each of a known kind', () => {
    expect(lexicon.length).toBeGreaterThan(500);
    expect(lexicon.filter(({ kind }) => !(kind in kindWords))).toEqual([]);
  });

  it('names the entity exactly once in every question', () => {
    const random = new Random(1);
    const templates = lexicon.flatMap(({ questions = [], inverseQuestions = [] }) => [
      ...questions,
      ...inverseQuestions,
    ]);
    const filled = templates.flatMap((template) =>
      Array.from({ length: 20 }, () => fill(template, { x: '@' }, random)),
    );
    expect(filled.filter((text) => !/^[^@(|)]*@[^@(|)]*$/.test(text ?? ''))).toEqual([]);
  });

  it.each([
    ['area', 'number', 'area'],
    ['area', 'entity', 'region'],
    ['dob', 'date', 'date of birth'],
    ['home phone', 'text', 'phone number'],
    ['former owner', 'entity', undefined],
  ])('takes "%s" as a %s to be %s', (label, kind, noun) => {
    expect(matchLexicon(readLabel(label, kind), kind)[0]?.entry.nouns.split(', ')[0]).toBe(noun);
  });
});

it.each([
  ['written by', 'entity', 'doneBy', 'write'],
  ['flows through', 'entity', 'does', 'flow through'],
  ['located in', 'entity', 'does', 'be located in'],
  ['parent of', 'entity', 'holder', 'parent'],
  ['has genre', 'entity', 'noun', 'genre'],
  ['supplier id', 'entity', 'doneBy', 'supply'],
  ['is active', 'boolean', 'whether', 'be active'],
  ['order qty', 'number', 'noun', 'order quantity'],
  ['weight in lbs', 'number', 'noun', 'weight'],
])('reads the label "%s"', (label, kind, form, text) => {
  expect(readLabel(label, kind)).toContainEqual(expect.objectContaining({ form, text }));
});

it.each([
  'write writes wrote written writing',
  'star stars starred starred starring',
  'supply supplies supplied supplied supplying',
  'lie lies lay lain lying',
])('conjugates %s', (forms) => expect(Object.values(conjugate(forms.split(' ')[0])).join(' ')).toBe(forms));

it('finds synonyms and words of the same root in WordNet', () => {
  const thesaurus = wordNet();
  expect(thesaurus.synonyms('car', 'noun')).toContain('automobile');
  expect(thesaurus.synonyms('zyrian', 'noun')).toEqual([]);
  expect(thesaurus.relatives('length', 'noun')).toContainEqual({ word: 'long', part: 'adjective' });
  expect(thesaurus.relatives('invent', 'verb')).toContainEqual({ word: 'inventor', part: 'noun' });
  for (const word of ['', '!', 'zzzz', '漢字']) expect(thesaurus.synonyms(word, 'noun')).toEqual([]);
});
