import type { ErrorRate, Overview } from '@kbqa/answerer';
import type { VNode } from 'preact';
import * as figures from './figures.js';

type About = Omit<Overview, 'facts' | 'predicates'>;

interface Props {
  about: About;
  chosen?: ErrorRate;
  onChoose: (maxError?: number) => void;
}

export function ErrorRateSlider({ about, chosen, onChoose }: Props): VNode {
  return (
    <section class="card error-rate">
      <h2>Error rate</h2>
      {about.errorRates.length === 0 ? (
        <>
          <p>There is no guarantee yet.</p>
          <p class="aside">{about.uncertified}</p>
        </>
      ) : (
        <>
          <dl class="readout">
            <Figure name="Errors, at most" value={chosen ? figures.rate(chosen.maxError) : 'Default'} />
            <Figure name="Threshold" value={figures.threshold(chosen?.threshold ?? about.defaultThreshold)} />
            <Figure name="Coverage" value={figures.coverage(coverageOf(chosen, about))} />
          </dl>
          <Stops about={about} chosen={chosen} onChoose={onChoose} />
          <p class="aside">
            {chosen
              ? 'The rate is certified with 95% certainty, for questions like the labelled ones. '
              : 'Move the slider to hold the model to a certified error rate. '}
            The bars show coverage: the share of held-out labelled questions that still get an answer.
          </p>
        </>
      )}
    </section>
  );
}

const coverageOf = (stop: ErrorRate | undefined, about: About): number =>
  stop?.coverage ?? about.defaultCoverage ?? 0;

const Figure = ({ name, value }: { name: string; value: string }): VNode => (
  <div>
    <dt class="aside">{name}</dt>
    <dd>{value}</dd>
  </div>
);

/** The first stop leaves the threshold to the server. The others run from the strictest rate to the loosest. */
function Stops({ about, chosen, onChoose }: Props): VNode {
  const { errorRates } = about;
  const stops = [undefined, ...errorRates];
  return (
    <div class="stops" style={{ '--stops': stops.length }}>
      <div class="coverage">
        {stops.map((stop) => (
          <div
            class={stop === chosen ? 'bar chosen' : 'bar'}
            style={{ height: `${coverageOf(stop, about) * 100}%` }}
          />
        ))}
      </div>
      <input
        type="range"
        max={errorRates.length}
        value={stops.indexOf(chosen)}
        aria-label="Highest error rate"
        aria-valuetext={
          chosen
            ? `${figures.rate(chosen.maxError)}, which answers ${figures.coverage(chosen.coverage)} of questions`
            : 'Default'
        }
        onInput={({ currentTarget }) => onChoose(stops[currentTarget.valueAsNumber]?.maxError)}
      />
      <div class="ends aside" aria-hidden="true">
        <span>Default</span>
        <span>{figures.rate(errorRates[errorRates.length - 1].maxError)}</span>
      </div>
    </div>
  );
}
