import { words } from '@kbqa/kb-index';
import { termsOf } from '@kbqa/passage-retrieval';
import { hasAmount, hasMeasure, withUnit } from './amounts.js';
import type { Form } from './question-form.js';
import type { Readers, ShortAnswer } from './readers.js';

/** A longer span is half a sentence, and the whole sentence serves better. */
const MOST_WORDS = { thing: 6, other: 12 };
/** Below this the manual's own words are given in place of a span. */
const LEAST_CERTAINTY = { thing: 0.6, other: 0.35 };
/** These only say where else to look. */
const POINTER = /^(?:fig(?:ure|\.)?|table|section|chapter|appendix|page) (?:[a-z]?\d\S*|[a-z]|[ivx]+)$/i;
const ASKS_FOR_POINTER = /\b(?:where|figure|table|section|chapter|appendix|page)\b/i;

const kindOf = (form: Form) => (form === 'thing' ? form : 'other');

const within = (part: string, whole: string): boolean =>
  ` ${words(whole).join(' ')} `.includes(` ${words(part).join(' ')} `);

function fits({ text, evidence }: ShortAnswer, question: string, form: Form): boolean {
  if (words(text).length > MOST_WORDS[kindOf(form)]) return false;
  if (POINTER.test(text) && !ASKS_FOR_POINTER.test(question)) return false;
  if (form === 'amount') return hasAmount(text) && hasMeasure(evidence, question);
  // Repeating the question answers nothing, unless it offers a choice.
  const [asked, terms] = [new Set(termsOf(question)), termsOf(text)];
  return terms.length === 0 || terms.some((term) => !asked.has(term)) || / or /.test(question);
}

/**
 * A span of the sentences that answers the question. The span reader and the generator each give an opinion, and
 * generated text counts only if one of the sentences has it.
 */
export async function readSpan(
  question: string,
  form: Form,
  sentences: readonly string[],
  { spanReader, generator }: Readers,
): Promise<ShortAnswer | undefined> {
  const context = sentences.join('\n');
  const opinions: ShortAnswer[] = [];
  const span = await spanReader?.read(question, context);
  const holder = span && sentences.find((_, at) => sentences.slice(0, at + 1).join('\n').length >= span.end);
  if (span && holder?.includes(span.text))
    opinions.push({ text: span.text, evidence: holder, certainty: span.probability });
  const generated = await generator?.answer(question, context);
  const evidence =
    generated?.supported && [holder ?? '', ...sentences].find((each) => within(generated.text, each));
  if (generated && evidence)
    opinions.push({ text: generated.text, evidence, certainty: generated.probability });

  const [best, other] = opinions
    .filter((opinion) => fits(opinion, question, form))
    .sort((a, b) => b.certainty - a.certainty);
  if (!best) return undefined;
  const isMeasure = form === 'amount' && !/\bhow many\b/i.test(question);
  const [text, otherText] = [best, other ?? best].map((each) =>
    isMeasure ? withUnit(each.text, each.evidence) : each.text,
  );
  const agree =
    (within(text, otherText) || within(otherText, text)) && numbersIn(text) === numbersIn(otherText);
  const second = other?.certainty ?? 0;
  const certainty = agree ? 1 - (1 - best.certainty) * (1 - second) : best.certainty * (1 - second);
  if (certainty < LEAST_CERTAINTY[kindOf(form)]) return undefined;
  // A reader may take the end of a bracket without its start.
  return { ...best, text: text.includes('(') ? text : text.replace(/\)$/, ''), certainty };
}

const numbersIn = (text: string): string => text.match(/\d+/g)?.join() ?? '';
