import { KbIndex } from '@kbqa/kb-index';
import { describe, expect, it } from 'vitest';
import { KBert, openEncoder, randomCheckpoint, sentenceTree } from './index.js';

const kb = KbIndex.from([
  ['Tim Cook', 'ceo', 'Apple'],
  ['Beijing', 'capital', 'China'],
  ['Beijing', 'kind', 'city'],
  ['Paris', 'kind', 'city'],
]);
const files = await randomCheckpoint([
  'Tim Cook visits Beijing now, ceo Apple capital China kind city Paris like',
]);
const encoder = await openEncoder(files);
const spell = ({ ids }) => Array.from(ids, (id) => encoder.tokenizer.tokenOf(id)).join(' ');

describe('the sentence tree', () => {
  const tree = sentenceTree(encoder, 'Tim Cook visits Beijing now', '', { kb });

  it("has the soft positions and the visible matrix of the paper's example", () => {
    expect(spell(tree)).toBe(
      '[CLS] tim cook visits beijing now [SEP] [SEP] ceo apple capital china kind city',
    );
    expect(tree.positions).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 3, 4, 5, 6, 5, 6]);
    const seenBy = (row) => tree.visible.slice(14 * row, 14 * row + 14).join('');
    expect(seenBy(0)).toBe('11111111000000');
    expect(seenBy(2)).toBe('11111111110000');
    expect(seenBy(4)).toBe('11111111001111');
    expect(seenBy(9)).toBe('01100000110000');
    expect(seenBy(11)).toBe('00001000001100');
  });

  it('reaches other words only through the entity', () => {
    const trunk = encoder.tokenizer.pair('Tim Cook visits Beijing now', '', 99);
    const cls = (input, layers) =>
      encoder.infer((pass) => pass.encode([input], { layers, clsOnly: true }).dataSync());
    expect(cls(tree, 1)).toEqual(cls(trunk, 1));
    expect(cls(tree, 2)).not.toEqual(cls(trunk, 2));
  });

  it('prefers the facts that link the two texts', () => {
    const linked = sentenceTree(encoder, 'Tim Cook, Beijing', 'city', { kb, knowledgeTokens: 3 });
    expect(spell(linked)).toBe('[CLS] tim cook , beijing [SEP] city [SEP] kind city');
  });

  it('links through a path, on both sides, but not a name that both texts have', () => {
    const options = { kb, relations: [{ wording: 'like', path: ['kind', '^kind'] }], linkingOnly: true };
    const siblings = sentenceTree(encoder, 'Beijing', 'now Paris', options);
    expect(spell(siblings)).toBe('[CLS] beijing [SEP] now paris [SEP] like paris like beijing');
    expect(siblings.positions.slice(6)).toEqual([2, 3, 5, 6]);
    expect(siblings.types.token_type_embeddings.slice(6)).toEqual([0, 0, 1, 1]);
    expect(sentenceTree(encoder, 'Beijing, Paris', 'Paris', options).visible).toBeUndefined();
  });

  it('hangs nothing on a name that was cut off', () => {
    const short = Object.assign(encoder.copy(), { maxTokens: 5 });
    expect(spell(sentenceTree(short, 'now', 'visits Beijing', { kb }))).toBe('[CLS] now [SEP] visits [SEP]');
  });
});

describe('KBert', () => {
  const learning = { epochs: 50, rate: 1e-2, newRate: 1e-2, dropout: false };

  it('classifies names that it cannot tell apart without the facts, also after saving', async () => {
    // The vocabulary has none of these names, so each is [UNK].
    const facts = KbIndex.from(
      ['w', 'x', 'y', 'z'].map((name, at) => [name, 'kind', at % 2 ? 'city' : 'apple']),
    );
    const pairs = ['w', 'x', 'y', 'z'].map((first, at) => ({
      first,
      second: 'now',
      label: at % 2 ? 'place' : 'fruit',
    }));
    const model = new KBert(await openEncoder(files), { kb: facts });
    await model.trainClassifier(pairs.slice(0, 2), learning);
    const saved = model.encoder.toFiles();
    const classified = await new KBert(await openEncoder(saved), { kb: facts }).classify(pairs.slice(2));
    expect(classified.map(({ label, probability }) => [label, probability > 0.8])).toEqual([
      ['fruit', true],
      ['place', true],
    ]);
    expect(saved).not.toHaveProperty(['modules.json']);
  });

  it('marks linked entities, and needs no such table for a pair without a link', async () => {
    const relations = [{ wording: 'like', path: ['kind', '^kind'] }];
    const pairs = [
      { first: 'Beijing', second: 'now Paris', label: 'linked' },
      { first: 'Beijing', second: 'now Apple', label: 'apart' },
    ];
    const knowledge = { kb, relations, linkingOnly: true };
    const model = new KBert(await openEncoder(files), knowledge);
    let duringTraining;
    const validate = async () => ((duringTraining = await model.classify(pairs)), 0);
    await model.trainClassifier(pairs, { ...learning, epochs: 1, warmup: 0, validate });

    const saved = await openEncoder(model.encoder.toFiles());
    const { types } = sentenceTree(saved, 'Beijing', 'now Paris', knowledge);
    expect(types.relation_marks).toEqual([0, 1, 0, 0, 2, 0, 0, 0, 0, 0]);
    const probabilities = async () =>
      (await new KBert(saved, knowledge).classify(pairs)).map(({ probability }) => probability);
    const [linked, apart] = await probabilities();
    expect([linked, apart]).toEqual(duringTraining.map(({ probability }) => expect.closeTo(probability, 5)));
    saved.embeddings.types.get('relation_marks').values.fill(0);
    const [unmarked, stillApart] = await probabilities();
    expect([unmarked === linked, stillApart]).toEqual([false, apart]);
  });

  it("learns to rerank, and gives the plain model's scores where it finds no entity", async () => {
    const model = new KBert(await openEncoder(files), { kb });
    await expect(model.score('now', ['visits'])).rejects.toThrow('no reranker');
    const judged = ['visits', 'Paris'].map((passage, at) => ({
      question: 'now',
      passage,
      relevant: at === 1,
    }));
    await model.trainReranker(judged, { ...learning, epochs: 25 });
    const scores = await model.score('now', ['visits', 'Paris']);
    const plain = await new KBert(model.encoder).score('now', ['visits', 'Paris']);
    expect(scores.map(Math.sign)).toEqual([-1, 1]);
    expect(scores.map((score, at) => score === plain[at])).toEqual([true, false]);
    expect(await model.score('now', [])).toEqual([]);
  });
});
