import { checkFit, type Answerer } from '@kbqa/answerer';
import type { LabelledQuestion } from '@kbqa/kb-index';
import { accuraciesOf, type Accuracies } from './accuracy.js';
import {
  confidenceQualityOf,
  uncertaintyPoints,
  type ConfidenceQuality,
  type UncertaintyPoint,
} from './confidence.js';
import type { Detection } from './detection.js';
import { confidentErrors, quadrants, type Example, type Quadrant } from './examples.js';
import { detectCauseOfError, detectMisclassification, type CauseOfError } from './experiments.js';
import { isDiagnosable, runTrials, type RunOptions } from './trial.js';
import {
  certifiedResults,
  errorRatesWith,
  verdictsOf,
  type CertifiedResult,
  type Verdicts,
} from './verdicts.js';

export interface EvaluateOptions extends RunOptions {
  /** Other questions, such as the valid split, on which to fit the regressions of Tables 3 and 4. */
  fitOn?: readonly LabelledQuestion[];
  /** An error rate whose certified threshold is tried, beside 0.05 and 0.02. */
  maxError?: number;
  /** Seeds the bootstrap and the cross-validation. */
  seed?: number;
}

/** Plain JSON. Shares are fractions, and a figure that is not defined is null. */
export interface Evaluation extends ConfidenceQuality {
  version: 1;
  questions: number;
  /** The value of `accuracies.overall`. */
  accuracy: number | null;
  accuracies: Accuracies;
  verdicts: Verdicts;
  /** Empty when the answerer has no `thresholdFor`. */
  certified: CertifiedResult[];
  /** Table 3, for a `DiagnosableAnswerer`. */
  misclassification: Detection | null;
  /** Table 4, for a `DiagnosableAnswerer`. */
  causeOfError: CauseOfError | null;
  /** Table 5. */
  quadrants: Quadrant[];
  confidentErrors: Example[];
  /** `uncertainty` holds Um and Ud of up to 1,500 questions, evenly spread. */
  charts: ConfidenceQuality['charts'] & { uncertainty: UncertaintyPoint[] };
}

/** Asks each question once, and measures the answers and their confidence. */
export async function evaluate(
  answerer: Answerer,
  questions: readonly LabelledQuestion[],
  options: EvaluateOptions = {},
): Promise<Evaluation> {
  const { fitOn = [], maxError, seed = 0 } = options;
  const errorRates = errorRatesWith(maxError);
  const kb = isDiagnosable(answerer) ? answerer.kb : undefined;
  if (kb) for (const labelled of [questions, fitOn]) checkFit(kb, labelled);

  const trials = await runTrials(answerer, questions, 'Asking', options);
  const heldOut = kb ? await runTrials(answerer, fitOn, 'Asking the questions to fit on', options) : [];
  const accuracies = accuraciesOf(trials);
  const { charts, ...confidence } = confidenceQualityOf(trials, seed);
  return {
    version: 1,
    questions: trials.length,
    accuracy: accuracies.overall.value,
    ...confidence,
    accuracies,
    verdicts: verdictsOf(trials),
    certified: certifiedResults(answerer, trials, errorRates),
    misclassification: kb ? detectMisclassification(trials, heldOut, seed) : null,
    causeOfError: kb ? detectCauseOfError(trials, heldOut, seed) : null,
    quadrants: quadrants(trials, kb),
    confidentErrors: confidentErrors(trials, kb),
    charts: { ...charts, uncertainty: uncertaintyPoints(trials) },
  };
}
