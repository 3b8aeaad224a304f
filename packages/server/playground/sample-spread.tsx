import type { Answer } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { chance } from './figures.js';

const percent = (share: number): string => `${share * 100}%`;

export function SampleSpread({ answer }: { answer?: Answer }): VNode {
  return (
    <section class="card spread">
      <h2>Spread of the samples</h2>
      {answer && answer.samples.length > 0 ? (
        <Samples {...answer} />
      ) : (
        <p class="aside">
          The model reads a question with several samples of its weights. Here you see how far they agree.
        </p>
      )}
    </section>
  );
}

/** A dot for each weight sample, each at its own height so that equal ones all show. */
function Samples({ samples, status }: Answer): VNode {
  const [least, most] = [Math.min(...samples), Math.max(...samples)];
  const range = [...new Set([chance(least), chance(most)])].join(' to ');
  return (
    <>
      <div class={status} aria-hidden="true">
        <div class="samples">
          <div class="range" style={{ left: percent(least), right: percent(1 - most) }} />
          {samples.map((sample, at) => (
            <div
              class="sample"
              style={{ left: percent(sample), top: percent((at + 1) / (samples.length + 1)) }}
            />
          ))}
        </div>
        <div class="ends aside">
          <span>0</span>
          <span>0.5</span>
          <span>1</span>
        </div>
      </div>
      <p class="aside">
        {samples.length} samples of the model’s weights give its best reading a probability of{' '}
        <strong>{range}</strong>.
      </p>
    </>
  );
}
