import type { ManualAnswer, Source } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { chance } from './figures.js';

const MOST_UNCITED = 5;

/** "guide.pdf, Care > Cleaning, page 4" */
export const placeOf = ({ document, section, page }: Pick<Source, 'document' | 'section' | 'page'>): string =>
  [document, section !== document && section, page !== undefined && `page ${page}`]
    .filter(Boolean)
    .join(', ');

/** The sections that were found, each of which opens to show its text. */
export function Sources({
  answer: { question, status, sources, cited },
}: {
  answer: ManualAnswer;
}): VNode | null {
  if (sources.length === 0) return null;
  const title = status === 'answered' ? 'Sources' : 'The closest sections, which are not an answer';
  return (
    <section class="card sources" aria-label="Sources" key={question}>
      <h2>{title}</h2>
      {sources.map(
        (source, at) =>
          (at < MOST_UNCITED || cited.includes(at)) && (
            <details>
              <summary>
                <span class="probability">
                  <span class="unseen">probability </span>
                  {chance(source.probability)}
                </span>{' '}
                <bdi>{placeOf(source)}</bdi>{' '}
                {status === 'answered' && cited.includes(at) && <span class="verdict answered">Cited</span>}
              </summary>
              <blockquote dir="auto">{source.text}</blockquote>
            </details>
          ),
      )}
    </section>
  );
}
