import type { Answer } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { chance } from './figures.js';

/** One bar for each weight sample, so that a level top means agreement. */
export function SampleSpread({ answer }: { answer?: Answer }): VNode {
  const samples = answer?.samples.toSorted((a, b) => b - a) ?? [];
  return (
    <section class={`card spread ${answer?.status ?? ''}`}>
      <h2>Spread of the samples</h2>
      <div class="samples" aria-hidden="true">
        {samples.map((sample) => (
          <div>
            <div style={{ height: `${sample * 100}%` }} />
          </div>
        ))}
      </div>
      <p class="aside">
        {samples.length > 0 ? (
          <>
            {samples.length} samples of the model’s weights give the best reading a probability of{' '}
            <strong>{rangeOf(samples)}</strong>. Level bars mean that they agree.
          </>
        ) : (
          'The model reads a question with several samples of its weights. Here you see how far they agree.'
        )}
      </p>
    </section>
  );
}

const rangeOf = (samples: number[]): string =>
  [...new Set([chance(Math.min(...samples)), chance(Math.max(...samples))])].join(' to ');
