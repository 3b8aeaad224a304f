import type { ErrorRate, Overview } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { About, AboutManual, Failure } from './api.js';
import { ErrorRateSlider } from './error-rate-slider.js';
import { FailureNotice } from './failure-notice.js';
import { QuestionBox } from './question-box.js';

interface ErrorRateChoice {
  chosen?: ErrorRate;
  onChoose: (maxError?: number) => void;
}

export function useErrorRate({ errorRates }: Pick<Overview, 'errorRates'>): ErrorRateChoice {
  const [maxError, onChoose] = useState<number>();
  return { chosen: errorRates.find((rate) => rate.maxError === maxError), onChoose };
}

interface Props {
  about: About | AboutManual;
  refresh: () => void;
  errorRate: ErrorRateChoice;
  exchange?: object;
  failure?: Failure;
  pending: boolean;
  ask: (question: string) => void;
  retry: () => void;
  /** The answer in one breath, for a screen reader. */
  announcement?: string;
  /** The answer, or a welcome before there is one. */
  children: VNode;
  below?: VNode;
  beside?: VNode;
}

/** The question box, the answer and the error rate, for any kind of model. */
export function Workbench({ about, exchange, failure, pending, ...props }: Props): VNode {
  // The server may have swapped in a retrained model, with other thresholds.
  useEffect(() => {
    if (exchange || failure) props.refresh();
  }, [exchange, failure]);

  return (
    <>
      <QuestionBox examples={about.examples} isManual={'kind' in about} onAsk={props.ask} />
      <p class="unseen" role="status">
        {!pending && props.announcement}
      </p>
      <div class="columns">
        <div>
          <div class="outcome" aria-busy={pending}>
            {failure ? <FailureNotice failure={failure} onRetry={props.retry} /> : props.children}
          </div>
          {props.below}
        </div>
        <div>
          <ErrorRateSlider about={about} {...props.errorRate} />
          {props.beside}
        </div>
      </div>
    </>
  );
}
