import { InputError } from '@kbqa/kb-index';

/** A question of any format. One with choices is multiple-choice, and the rest are told apart by their wording. */
export interface UnifiedQaFields {
  question: string;
  choices?: readonly string[];
  context?: string;
}

/** An input, and the outputs that the model chooses among. */
type Ballot = [input: string, outputs: string[]];

/** How a family of checkpoints is asked each format. */
export interface Prompts {
  answer(question: string, context: string): string;
  confirm(question: string, context: string): Ballot;
  /** Asks whether the context answers the question at all. */
  judge(question: string, context: string): Ballot;
  choose(question: string, choices: readonly string[], context?: string): Ballot;
  /** By how much its log odds of yes are too high. */
  yesBias: number;
}

const YES_NO = ['yes', 'no'];
const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ';

function labelOf(position: number): string {
  if (position >= LETTERS.length)
    throw new InputError(`A question can have ${LETTERS.length} choices at most.`);
  return `(${LETTERS[position]})`;
}

const listed = (choices: readonly string[]): string =>
  choices.map((choice, at) => `${labelOf(at)} ${choice}`).join(' ');

/** As UnifiedQA's training data was: one line, in lower case, without its outermost single quotes. */
const normalise = (text: string): string =>
  text
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase()
    .replace(/'(.*)'/, '$1');

/** UnifiedQA's one encoding (Khashabi et al., 2020). Its separator is a backslash and an n, not a line break. */
export function encodeUnifiedQa({ question, choices = [], context = '' }: UnifiedQaFields): string {
  return normalise([question, listed(choices), context].filter((part) => part.trim()).join(String.raw` \n `));
}

export const UNIFIED_QA_PROMPTS: Prompts = {
  answer: (question, context) => encodeUnifiedQa({ question, context }),
  confirm: (question, context) => [encodeUnifiedQa({ question, context }), YES_NO],
  judge: (question, context) => [
    encodeUnifiedQa({ question: `does the text answer "${question}"?`, context }),
    YES_NO,
  ],
  choose: (question, choices, context) => [
    encodeUnifiedQa({ question, choices, context }),
    choices.map(normalise),
  ],
  yesBias: 0,
};

/** The same fields, for a model that was tuned on instructions. The wording and the bias suit flan-t5-base. */
export const INSTRUCTION_PROMPTS: Prompts = {
  answer: (question, context) =>
    `${context}\n\n${question} (If the question is unanswerable, say "unanswerable")`,
  confirm: (question, context) => [
    `Answer the yes/no question from the text.\n\nText: ${context}\n\nQuestion: ${question}\n\nOPTIONS:\n- yes\n- it is not possible to tell\n- no`,
    YES_NO,
  ],
  judge: (question, context) => [
    `Text: ${context}\n\nQuestion: ${question}\n\nDoes the text answer the question?`,
    YES_NO,
  ],
  choose: (question, choices, context) => [
    `${context ? `${context}\n\n` : ''}Question: ${question}\n\nOptions: ${listed(choices)}\n\nAnswer:`,
    choices.map((_, at) => labelOf(at)),
  ],
  yesBias: 0.5,
};
