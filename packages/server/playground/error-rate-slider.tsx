import type { VNode } from 'preact';
import type { About, ErrorRate } from './api.js';
import * as figures from './figures.js';

interface Props {
  about: About;
  chosen?: ErrorRate;
  onChoose: (maxError?: number) => void;
}

export function ErrorRateSlider(props: Props): VNode {
  const { errorRates, uncertified, defaultThreshold } = props.about;
  const noGuarantee = `The model answers from a confidence of ${figures.threshold(defaultThreshold)}, with no guarantee of how often it errs.`;
  return (
    <section class="card error-rate">
      <h2>Error rate</h2>
      {errorRates.length > 0 ? (
        <>
          <Stops {...props} />
          <p class="aside">
            {props.chosen ? (
              <Guarantee {...props.chosen} />
            ) : (
              `${noGuarantee} Move the slider to hold it to a certified rate.`
            )}
          </p>
        </>
      ) : (
        <>
          <p>{noGuarantee}</p>
          <p class="aside">{uncertified}</p>
        </>
      )}
    </section>
  );
}

/** The first stop sets no rate. Above each of the others, a bar shows its coverage. */
function Stops({ about: { errorRates }, chosen, onChoose }: Props): VNode {
  const stops = [undefined, ...errorRates];
  return (
    <div class="stops" style={{ '--stops': stops.length }}>
      <div class="coverage" aria-hidden="true">
        {stops.map((stop) => (
          <div class={stop === chosen ? 'chosen' : undefined}>
            {stop ? figures.coverage(stop.coverage) : 'Coverage'}
            {stop && <div class="bar" style={{ '--share': stop.coverage }} />}
          </div>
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
            : 'Not set'
        }
        onInput={({ currentTarget }) => onChoose(stops[currentTarget.valueAsNumber]?.maxError)}
      />
      <div aria-hidden="true">
        {stops.map((stop) => (
          <div class={stop === chosen ? 'chosen' : undefined}>
            {stop ? figures.rate(stop.maxError) : 'Not set'}
          </div>
        ))}
      </div>
    </div>
  );
}

function Guarantee({ maxError, threshold, coverage }: ErrorRate): VNode {
  return (
    <>
      At most <strong>{figures.rate(maxError)}</strong> of answers are wrong, with 95% certainty, for
      questions like the labelled ones. That takes a confidence of{' '}
      <strong>{figures.threshold(threshold)}</strong>, at which <strong>{figures.coverage(coverage)}</strong>{' '}
      of those questions get an answer.
    </>
  );
}
