import type { Answer } from '@kbqa/answerer';
import type { VNode } from 'preact';
import * as figures from './figures.js';

interface Props {
  answer: Pick<Answer, 'status' | 'confidence' | 'calibrated'>;
  threshold: number;
  /** What the confidence is in. */
  of?: 'reading' | 'source';
}

/** The confidence, against the threshold that it had to reach. */
export function Confidence({ answer, threshold, of = 'reading' }: Props): VNode {
  const { status, confidence, calibrated } = answer;
  return (
    <div class="confidence">
      <p>
        <span>
          {status === 'answered' ? 'Confidence' : `Confidence in the closest ${of}`}{' '}
          <strong>{figures.chance(confidence, threshold > 0.99 ? 4 : 2)}</strong>
        </span>{' '}
        <span class="aside">Threshold {figures.threshold(threshold)}</span>
      </p>
      <div class="meter" aria-hidden="true">
        <div class="meter-fill" style={{ width: `${Math.min(confidence, 0.995) * 100}%` }} />
        <div class="meter-threshold" style={{ left: `${threshold * 100}%` }} />
      </div>
      <p class="aside">
        {calibrated
          ? `Calibrated on labelled questions: this is the chance that the ${of} is right.`
          : 'Not calibrated: no labelled questions stand behind this number, so take it as a guide.'}
      </p>
    </div>
  );
}
