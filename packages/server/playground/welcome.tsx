import type { VNode } from 'preact';
import type { About } from './api.js';
import { count } from './figures.js';

const MOST_PREDICATES = 30;

/** Before the first question: what there is to ask about. */
export function Welcome({ predicates }: Pick<About, 'predicates'>): VNode {
  const labels = [...new Set(predicates.map(({ label }) => label))];
  return (
    <section class="card welcome">
      <h2>Name something, and ask for one of its facts</h2>
      <p>
        Each answer comes with its confidence and the query behind it. A follow-up can lean on the last
        answer, as in “and its …?”. These are the facts that you can ask for.
      </p>
      <ul class="terms">
        {labels.slice(0, MOST_PREDICATES).map((label) => (
          <li class="term">{label}</li>
        ))}
        {labels.length > MOST_PREDICATES && (
          <li class="aside">and {count(labels.length - MOST_PREDICATES)} more</li>
        )}
      </ul>
    </section>
  );
}
