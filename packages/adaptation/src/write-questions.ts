import { words } from '@kbqa/kb-index';
import { sentencesOf } from '@kbqa/passage-retrieval';
import type { Random } from '@kbqa/training';

export interface Passage {
  /** The position of its section. */
  owner: number;
  heading: string;
  text: string;
}

/** Questions that mean the same, with the passages that answer them. They are held out together, or not at all. */
export interface Topic {
  questions: string[];
  relevant: number[];
}

const HOW = [
  'How do I _?',
  'How can I _?',
  'How to _?',
  'Can I _?',
  'I want to _. What should I do?',
  'What are the steps to _?',
];
const WHAT = [
  'What is _?',
  'How do I use _?',
  'How do I set _?',
  'Where do I find _?',
  'What does _ do?',
  'Can I change _?',
  'Tell me about _.',
];
const TROUBLE = ['What should I do if _?', '_. How do I fix this?', 'What happens if _?'];
/** People ask most about what headings name, and least about a passing name. */
const WORDINGS = { heading: 5, sentence: 2, name: 1 };

const CLAUSE = String.raw`([^,.:;()]+)`;
const GOAL = new RegExp(
  String.raw`(?:^To|\b(?:[Yy]ou can(?: also)?|lets you|allows you to|enables you to)) ${CLAUSE}`,
);
const CONDITION = new RegExp(`^If ${CLAUSE},`);
/** Capitalised words inside a sentence, or before a colon, are the names of settings and parts. */
const NAME =
  /(?<=[\p{Ll},] )\p{Lu}[\p{L}\d+-]*(?: \p{Lu}[\p{L}\d+-]*){0,3}|(?<=^(?:- )?)\p{Lu}[^:.]{2,30}(?= ?:)/gu;
/** A name that more passages have than this tells none of them apart. */
const MOST_PASSAGES = 3;
const LENGTHS = { least: 2, most: 8, quoted: 16 };

/** Writes questions from a manual's own headings, instructions, conditions and names. */
export function writeQuestions(passages: readonly Passage[], random: Random): Topic[] {
  const verbs = new Set(
    passages.flatMap(({ text }) =>
      Array.from(text.matchAll(/\b(?:to|can|then) (\p{Ll}{3,})/gu), (match) => match[1]),
    ),
  );
  ['the', 'your', 'this', 'that', 'its', 'all', 'any'].forEach((word) => verbs.delete(word));
  const topics = new Map<string, Topic>();
  function add(frames: readonly string[], phrase: string, passage: number, count: number): void {
    const said = phrase
      .trim()
      .replace(/\byour\b/gi, 'my')
      .replace(/\byou are\b/gi, 'I am')
      .replace(/\byou\b/gi, 'I');
    const key = words(said).join(' ');
    const wordings = () =>
      random
        .shuffle([...frames])
        .slice(0, count)
        .map((frame) => frame.replace('_', () => said));
    if (key && !topics.get(key)?.relevant.push(passage))
      topics.set(key, { questions: wordings(), relevant: [passage] });
  }

  passages.forEach(({ owner, heading, text }, at) => {
    if (passages[at - 1]?.owner !== owner) {
      const title = heading.replace(/^[\d.]+\s+/, '');
      const action = actionOf(title, verbs);
      add(action ? HOW : title.endsWith('?') ? ['_'] : WHAT, action ?? title, at, WORDINGS.heading);
    }
    let found = 0;
    const sentences = sentencesOf(text).map((sentence) => sentence.trim().replace(/^(?:\d+\.|-) /, ''));
    for (const sentence of sentences) {
      const goal = GOAL.exec(sentence)?.[1] ?? actionOf(/^[^,.:;()]*/.exec(sentence)![0], verbs);
      const condition = CONDITION.exec(sentence)?.[1];
      for (const [frames, phrase] of [
        [HOW, goal],
        [TROUBLE, condition],
      ] as const) {
        const kept = phrase?.split(' ').filter(Boolean).slice(0, LENGTHS.most) ?? [];
        if (kept.length >= LENGTHS.least && ++found) add(frames, kept.join(' '), at, WORDINGS.sentence);
      }
      for (const [name] of sentence.matchAll(NAME)) add(WHAT, name, at, WORDINGS.name);
    }
    // The patterns are English. In any language, a sentence can stand for a question about its passage.
    if (found === 0 && sentences.length > 0)
      add(['_'], random.pick(sentences).split(' ').slice(0, LENGTHS.quoted).join(' '), at, 1);
  });
  return [...topics.values()]
    .map(({ questions, relevant }) => ({ questions, relevant: [...new Set(relevant)] }))
    .filter(({ relevant }) => relevant.length <= MOST_PASSAGES);
}

/** "Changing the filter" or "Change the filter" as "change the filter", if the manual uses that verb. */
function actionOf(phrase: string, verbs: ReadonlySet<string>): string | undefined {
  const [first, ...rest] = phrase.replace(/^how to /i, '').split(' ');
  const word = first.toLowerCase();
  const root = word.replace(/ing$/, '');
  const verb = (root === word ? [word] : [`${root}e`, root, root.slice(0, -1)]).find((form) =>
    verbs.has(form),
  );
  return verb && rest.length > 0 ? [verb, ...rest].join(' ') : undefined;
}
