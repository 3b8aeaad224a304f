import { KbIndex, words } from '@kbqa/kb-index';
import fc from 'fast-check';
import { stemmer } from 'stemmer';
import { describe, expect, it } from 'vitest';
import { generateQuestions, glossaryOf, parseWordings, surveyGraph } from './index.js';
import { lexicon } from './lexicon.js';
import { wordNet } from './node.js';
import { phraseList } from './vocabulary.js';

// Names are letters and digits, so that none can be mistaken for a word.
const range = (length) => Array.from({ length }, (_, at) => at);
const facts = [
  ...range(24).flatMap((n) => [
    [`F${n}x`, 'directed_by', `D${n % 6}x`],
    [`F${n}x`, 'release_year', String(1990 + (n % 5))],
    [`F${n}x`, 'length', String(90 + n)],
    [`F${n}x`, 'has_genre', `G${n % 3}x`],
  ]),
  ...range(6).flatMap((n) => [
    [`D${n}x`, 'birth_place', `C${n}x`],
    [`D${n}x`, 'parentOf', `K${n}x`],
    [`C${n}x`, 'population', String(50_000 + n)],
    [`C${n}x`, 'country', `N${n % 3}x`],
  ]),
  ...range(3).flatMap((n) => [
    [`N${n}x`, 'population', String(7_000_000 + n)],
    [`N${n}x`, 'area', String(40_000 + n)],
    [`N${n}x`, 'is_landlocked', n ? 'yes' : 'no'],
    [`N${n}x`, 'borders', `N${(n + 1) % 3}x`],
    [`N${(n + 1) % 3}x`, 'borders', `N${n}x`],
  ]),
];
const kb = KbIndex.from(facts);
const survey = await surveyGraph(kb, { thesaurus: wordNet() });
const glossary = glossaryOf(survey);
const questions = await generateQuestions(survey, { count: 12_000, hops: 2 });

/** The distinct paths of the questions that match, with each name reduced to its letter. */
const pathsOf = (pattern, among = questions) => [
  ...new Set(
    among
      .filter(({ question }) => pattern.test(question.toLowerCase().replace(/\d+x\b|\?$/g, '')))
      .map(({ path, kind }) => (kind === 'decline' ? kind : path.join(' '))),
  ),
];

function unexplained({ question, mention, objectMention = '', path }, { steps, harmless }) {
  const tokens = words(question);
  const stems = tokens.map(stemmer);
  const explained = tokens.map((word) => harmless.includes(word));
  for (const phrase of [
    mention,
    objectMention,
    ...path.flatMap((step) => Object.values(steps[step]).flat()),
  ]) {
    const wanted = words(phrase).map(stemmer);
    stems.forEach((_, start) => {
      if (wanted.every((stem, at) => stems[start + at] === stem))
        explained.fill(true, start, start + wanted.length);
    });
  }
  return tokens.filter((_, at) => !explained[at]);
}

describe('answerable questions', () => {
  it('hold only harmless words and the phrases of their path, whatever the predicates', async () => {
    const labels = fc.constantFrom(
      ...lexicon.flatMap(({ nouns, columns }) => [...phraseList(nouns), ...phraseList(columns)]),
    );
    const shapes = fc.constantFrom(
      '%',
      'has %',
      '% of',
      'is %',
      'main %',
      'in %',
      '% id',
      'written by',
      'flows into',
    );
    const values = fc.constantFrom(
      (n) => `E${(n * 5) % 4}x`,
      (n) => `${n}.5`,
      (n) => `199${n % 3}-01-02`,
      (n) => `${n > 2}`,
    );
    const thesaurus = wordNet();
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.tuple(labels, shapes, values), { minLength: 1, maxLength: 10 }),
        fc.boolean(),
        fc.nat(),
        async (columns, lexicon, seed) => {
          const graph = KbIndex.from(
            columns.flatMap(([label, shape, value]) =>
              range(8).map((n) => [`E${n}x`, shape.replace('%', label), value(n)]),
            ),
          );
          const surveyed = await surveyGraph(graph, { lexicon, thesaurus });
          const known = glossaryOf(surveyed);
          const generated = await generateQuestions(surveyed, { count: 150, seed, hops: 2, declineShare: 0 });
          expect(generated).toHaveLength(150);
          expect(generated.filter((each) => unexplained(each, known).length > 0)).toEqual([]);
        },
      ),
      { numRuns: 25, seed: 1 },
    );
  });

  it('lead somewhere from the subject that they name', () => {
    for (const { kind, subject, path, question, mention } of questions) {
      expect(question).toContain(mention);
      if (kind === 'decline' || kind === 'description') expect(path).toEqual([]);
      else expect(kb.follow([{ subject: kb.entity(subject), path }])[0]).not.toEqual([]);
    }
  });

  it('show the direction of a passive label by word order', () => {
    expect(pathsOf(/^who directed f$/)).toEqual(['directed_by']);
    expect(pathsOf(/^(what|which films) (did|does) d direct$/)).toEqual(['^directed_by']);
  });

  it('follow parentOf backwards to find a parent', () => {
    expect(pathsOf(/^who (is|was) (the parent of k|k's parent)$/)).toEqual(['^parentOf']);
    expect(pathsOf(/^whose parent is d$/)).toEqual(['parentOf']);
  });

  it('give "how big" to the area, and to the population only where there is no area', () => {
    expect(pathsOf(/^how (big|large) is n$/)).toEqual(['area']);
    expect(pathsOf(/^how (big|large) is c$/)).toEqual(['population']);
  });

  it('ask a symmetric predicate forwards only', () => {
    expect(questions.filter(({ path }) => path.includes('^borders'))).toEqual([]);
    expect(pathsOf(/^(what|which).* borders n$/)).toContain('borders');
  });

  it('count things, never numbers, and ask a flag for its value', () => {
    const lastSteps = (kind) =>
      new Set(questions.filter((each) => each.kind === kind).map(({ path }) => path.at(-1)));
    expect(lastSteps('count')).toContain('^directed_by');
    expect(lastSteps('count')).not.toContain('population');
    expect(lastSteps('boolean')).not.toContain('is_landlocked');
    expect(pathsOf(/^is n landlocked$/)).toEqual(['is_landlocked']);
  });

  it('check true and false facts alike', () => {
    const truths = questions
      .filter(({ kind }) => kind === 'boolean')
      .map(({ subject, path, object }) =>
        facts.some((fact) => fact.join() === [subject, path[0], object].join()),
      );
    expect(new Set(truths)).toEqual(new Set([true, false]));
  });

  it('keep chains a minority, and leave them out by default', async () => {
    const chains = questions.filter(({ path }) => path.length > 1);
    expect(chains.map(({ path }) => path.join(' '))).toContain('directed_by birth_place');
    expect(chains.length).toBeLessThan(questions.length / 3);
    expect((await generateQuestions(survey, { count: 500 })).filter(({ path }) => path.length > 1)).toEqual(
      [],
    );
  });
});

describe('questions to decline', () => {
  it('have the asked share, no subject, and a word that none of the entity’s steps explains', () => {
    const declined = questions.filter(({ kind }) => kind === 'decline');
    expect(declined).toHaveLength(3_600);
    for (const each of declined.slice(0, 600)) {
      expect(each.subject).toBe('');
      const entity = kb.entity(each.mention.replace(/^[a-z]/, (letter) => letter.toUpperCase()));
      for (const step of kb.steps([entity])[0])
        expect(unexplained({ ...each, path: [step] }, glossary)).not.toEqual([]);
    }
  });

  it('never ask for a present property in other words, even with the lexicon off', async () => {
    const bare = await generateQuestions(await surveyGraph(kb, { lexicon: false }), { count: 5_000 });
    expect(pathsOf(/inhabitants|filmmaker/, bare)).toEqual([]);
    expect(pathsOf(/^who directed f$/, bare)).toEqual(['directed_by']);
  });
});

describe('the survey', () => {
  it('infers types from predicates, and picks the sense of a label by them', () => {
    expect(glossary.steps.directed_by.subjectTypes).toEqual(expect.arrayContaining(['film', 'movie']));
    expect(glossary.steps.directed_by.valueTypes).toEqual(expect.arrayContaining(['director', 'person']));
    expect(glossary.steps.length.related).toContain('running time');
    expect(glossary.steps.length.incidental).not.toContain('miles');
  });

  it('accepts only the unit that a label states', async () => {
    const { incidental } = glossaryOf(await surveyGraph(KbIndex.from([['A1x', 'weight_in_lbs', '3.5']])))
      .steps.weight_in_lbs;
    expect(incidental).toContain('pounds');
    expect(incidental).not.toContain('kilograms');
  });

  it('reads a property and its type from a path-like id', async () => {
    const id = 'music/album/release_type';
    const { own, subjectTypes } = glossaryOf(await surveyGraph(KbIndex.from([['A1x', id, 'B1x']]))).steps[id];
    expect(own).toEqual(['release type']);
    expect(subjectTypes).toContain('album');
  });

  it('uses a user’s wordings, and names what is wrong with them', async () => {
    const wordings = {
      predicates: { directed_by: { questions: ['who called the shots on {subject}?'] } },
      types: { film: ['talkie'] },
    };
    const worded = await surveyGraph(kb, { wordings });
    expect(
      pathsOf(/^who called the shots on f$/, await generateQuestions(worded, { declineShare: 0 })),
    ).toEqual(['directed_by']);
    expect(glossaryOf(worded).steps.length.subjectTypes).toContain('talkie');
    expect(() => parseWordings({ predicates: { a: { questions: ['who?'] } } }, 'w.json')).toThrow(
      /w\.json.*needs \{subject\}/s,
    );
    await expect(surveyGraph(kb, { wordings: { predicates: { directer: {} } } })).rejects.toThrow(
      /"directer", which is no predicate/,
    );
  });
});

describe('generation', () => {
  it('repeats for a seed, and differs between seeds', async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => generateQuestions(survey, { count: 200, seed })),
    );
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('keeps to the given paths', async () => {
    const some = await generateQuestions(survey, {
      count: 200,
      declineShare: 0,
      paths: [['area'], ['birth_place', 'country']],
    });
    expect(pathsOf(/./, some).sort()).toEqual(['area', 'birth_place country']);
  });

  it('gives nothing for an empty knowledge base', async () => {
    expect(await generateQuestions(await surveyGraph(KbIndex.from([])))).toEqual([]);
  });
});
