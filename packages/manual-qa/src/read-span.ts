import { words } from '@kbqa/kb-index';
import { termsOf } from '@kbqa/passage-retrieval';
import { hasAmount, withUnit } from './amounts.js';
import type { Form } from './question-form.js';
import type { Readers, ShortAnswer } from './readers.js';

/** A longer span is half a sentence, and the whole sentence serves better. */
const MOST_WORDS = { thing: 6, other: 12 };
/** Below this the manual's own words are given in place of a span. */
const LEAST_CERTAINTY = 0.35;

const within = (part: string, whole: string): boolean =>
  ` ${words(whole).join(' ')} `.includes(` ${words(part).join(' ')} `);

function fits(text: string, question: string, form: Form): boolean {
  if (words(text).length > MOST_WORDS[form === 'thing' ? 'thing' : 'other']) return false;
  if (form === 'amount') return hasAmount(text);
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
    .filter(({ text }) => fits(text, question, form))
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
  return certainty >= LEAST_CERTAINTY ? { ...best, text, certainty } : undefined;
}

const numbersIn = (text: string): string => text.match(/\d+/g)?.join() ?? '';
