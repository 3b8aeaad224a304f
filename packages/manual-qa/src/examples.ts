import type { ManualAnswer } from '@kbqa/answerer';
import type { ManualSection } from './manual-section.js';

const MOST_TRIED = 8;
const MOST_SHOWN = 4;

function questionAbout({ headings }: ManualSection): string[] {
  const heading = (headings.at(-1) ?? '').replace(/^[\d.]+\s+/, '');
  if (!/\p{L}{3}/u.test(heading) || heading.length > 50) return [];
  if (heading.endsWith('?')) return [heading];
  const topic = heading
    .replace(/^\p{Lu}(?=\p{Ll}[^\p{Lu}]*$)/u, (capital) => capital.toLowerCase())
    .replace(/[.:]$/, '');
  return [/^how to /i.test(heading) ? `${heading}?` : `Tell me about ${topic}.`];
}

/** Questions made from headings throughout the manual, of those that are answered. */
export async function exampleQuestions(
  sections: readonly ManualSection[],
  ask: (question: string) => Promise<ManualAnswer>,
): Promise<string[]> {
  const questions = [...new Set(sections.flatMap(questionAbout))];
  const stride = Math.ceil(questions.length / MOST_TRIED);
  const examples: string[] = [];
  for (const question of questions.filter((_, at) => at % stride === stride >> 1)) {
    if (examples.length < MOST_SHOWN && (await ask(question)).status === 'answered') examples.push(question);
  }
  return examples;
}
