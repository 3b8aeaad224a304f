import type { LabelledQuestion, Path } from '@kbqa/kb-index';
import frames from './english/frames.json' with { type: 'json' };
import type { Random } from './random.js';
import type { Example } from './sample-graph.js';
import { fillAny } from './template.js';

export type QuestionKind = 'values' | 'count' | 'boolean' | 'description' | 'decline';

export interface GeneratedQuestion extends LabelledQuestion {
  kind: QuestionKind;
  /** The name of the entity that it is about, as written in the question. One to decline has it too. */
  mention: string;
  /** For a yes or no, the id of the value to check, and its name as written in the question. */
  object?: string;
  objectMention?: string;
}

/** Stand-ins for the names, which go in last so that nothing rewrites them. */
export const SUBJECT = '\uE000';
export const OBJECT = '\uE001';

/** A question in lower case, with stand-ins for its names. */
export interface Draft {
  text: string;
  kind: QuestionKind;
  about: Example;
  path: Path;
  object?: { id: string; name: string };
}

const OPEN_QUESTION = /^(what|which|who|whose|whom|when|where|how)\b/;

/** Adds the names, and the politeness, case and punctuation that vary from one typist to another. */
export function finish({ text, kind, about, path, object }: Draft, random: Random): GeneratedQuestion {
  const isOpen = OPEN_QUESTION.test(text);
  let typed = random.chance(0.12)
    ? (fillAny(isOpen ? frames.politeQuestion : frames.polite, { text }, random) ?? text)
    : text;
  if (random.chance(0.15))
    typed = typed.replace(/\b(what|who|where) is\b/, random.chance(0.7) ? "$1's" : '$1s');
  const isCareful = random.chance(0.5);
  if (isCareful) typed = typed[0].toUpperCase() + typed.slice(1);
  if (random.chance(isCareful ? 0.8 : 0.3) && (isOpen || kind === 'boolean')) typed += '?';

  const write = (name: string) => (isCareful ? name : name.toLowerCase());
  const [mention, objectMention] = [write(about.name), write(object?.name ?? '')];
  return {
    question: typed.replace(/[\uE000\uE001]/g, (standIn) => (standIn === SUBJECT ? mention : objectMention)),
    subject: kind === 'decline' ? '' : about.id,
    path,
    answers: [],
    kind,
    mention,
    ...(object && { object: object.id, objectMention }),
  };
}
