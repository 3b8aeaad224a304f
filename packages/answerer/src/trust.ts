import { InputError } from '@kbqa/kb-index';
import {
  certifyThreshold,
  fitBoostedTrees,
  fitLogistic,
  predictBoostedTrees,
  predictLogistic,
  type BoostedTrees,
  type Certificate,
  type LogisticModel,
  type NotCertified,
  type Outcome,
} from '@kbqa/uncertainty-metrics';

/** How a model's signals become a confidence, and what stands behind it. It is plain JSON. */
export interface TrustData {
  calibrator: LogisticModel;
  /** Fitted where there were enough questions. The confidence is then the mean of both, in log odds. */
  trees?: BoostedTrees;
  /** Whether real labelled questions fitted the calibrator. */
  calibrated: boolean;
  /** The answerable ones among the labelled questions that nothing was fitted on. */
  outcomes: Outcome[];
  /** How many such questions there were in all. */
  heldOut: number;
}

/** A question that the model was not trained on, and how it fared. */
export interface CalibrationRow {
  signals: readonly number[];
  right: boolean;
  weight: number;
}

/** A certified error rate, and what it costs. */
export interface ErrorRate {
  maxError: number;
  threshold: number;
  /** The share of the held-out labelled questions that are answered at this threshold. */
  coverage: number;
}

export interface TradeOff {
  /** Round rates that can be certified, ascending. One that answers no more than a lower one is left out. */
  errorRates: ErrorRate[];
  /** What is missing, if no rate can be. */
  uncertified: string | null;
}

export interface TrustSummary extends TradeOff {
  /** Whether real labelled questions stand behind the confidence. */
  calibrated: boolean;
  /** The confidence at which a question is answered. */
  defaultThreshold: number;
  /** The share of held-out labelled questions that reach it, if there are any. */
  defaultCoverage: number | null;
}

const ROUND_RATES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.15, 0.2, 0.25, 0.3];
const USUAL_RATE = 0.05;

/** How firmly the calibrator holds to the model's own probability. A few questions cannot move it far. */
const PRIOR_STRENGTH = 8;
const LEAST_ROWS_FOR_TREES = 3000;

export class Trust {
  private readonly certificates = new Map<number, Certificate>();

  /** `remedy` tells a person how to give more labelled questions. */
  constructor(
    readonly data: TrustData,
    private readonly remedy = 'Give them as validation questions (--valid) and train again.',
  ) {}

  /** Takes a model at its word. */
  static uncalibrated(calibrator: LogisticModel): Trust {
    return new Trust({ calibrator, calibrated: false, outcomes: [], heldOut: 0 });
  }

  calibratedOn(rows: readonly CalibrationRow[]): Trust {
    const signals = rows.map((row) => row.signals);
    const labels = rows.map(({ right }) => right);
    const weights = rows.map(({ weight }) => weight);
    const calibrator = fitLogistic(signals, labels, {
      weights,
      prior: this.data.calibrator,
      l2: PRIOR_STRENGTH,
    });
    const trees =
      rows.length >= LEAST_ROWS_FOR_TREES ? fitBoostedTrees(signals, labels, { weights }) : undefined;
    return new Trust({ calibrator, trees, calibrated: true, outcomes: [], heldOut: 0 }, this.remedy);
  }

  certifiedBy(outcomes: Outcome[], heldOut: number): Trust {
    return new Trust({ ...this.data, outcomes, heldOut }, this.remedy);
  }

  confidence(signals: readonly number[]): number {
    const { calibrator, trees } = this.data;
    const linear = predictLogistic(calibrator, signals);
    if (!trees) return linear;
    const boosted = predictBoostedTrees(trees, signals);
    const [right, wrong] = [Math.sqrt(linear * boosted), Math.sqrt((1 - linear) * (1 - boosted))];
    return right / (right + wrong);
  }

  /** The lowest confidence at which the error rate is certified, with 95% certainty, to be at most `maxError`. */
  thresholdFor(maxError: number): number {
    if (!(maxError >= 1e-6 && maxError < 1)) {
      throw new InputError(`The error rate must lie between 0 and 1, such as 0.05, but it is ${maxError}.`);
    }
    const certificate = this.certificateFor(maxError);
    if (!certificate.certified) throw new InputError(this.whatIsMissing(maxError, certificate));
    return certificate.threshold;
  }

  /** The share of the held-out labelled questions that are answered at a threshold, if there are any. */
  coverageAt(threshold: number): number | null {
    const { outcomes, heldOut } = this.data;
    return heldOut > 0 ? outcomes.filter(({ confidence }) => confidence >= threshold).length / heldOut : null;
  }

  /** What stands behind the confidence, for a model that answers at this threshold. */
  summaryAt(threshold: number): TrustSummary {
    const { calibrated } = this.data;
    return {
      calibrated,
      defaultThreshold: threshold,
      defaultCoverage: this.coverageAt(threshold),
      ...this.tradeOff(),
    };
  }

  /** What each error rate costs in coverage. */
  tradeOff(): TradeOff {
    const { heldOut } = this.data;
    const errorRates: ErrorRate[] = [];
    for (const maxError of ROUND_RATES) {
      const certificate = this.certificateFor(maxError);
      if (!certificate.certified) continue;
      const coverage = certificate.answered / heldOut;
      if (coverage > (errorRates.at(-1)?.coverage ?? 0))
        errorRates.push({ maxError, threshold: certificate.threshold, coverage });
    }
    const usual = this.certificateFor(USUAL_RATE);
    const hasAny = usual.certified || errorRates.length > 0;
    return { errorRates, uncertified: hasAny ? null : this.whatIsMissing(USUAL_RATE, usual) };
  }

  private certificateFor(maxError: number): Certificate {
    const { outcomes, heldOut } = this.data;
    let certificate = this.certificates.get(maxError);
    if (!certificate) {
      certificate = certifyThreshold(outcomes, { maxError, total: heldOut });
      if (this.certificates.size >= 100) this.certificates.clear();
      this.certificates.set(maxError, certificate);
    }
    return certificate;
  }

  private whatIsMissing(maxError: number, { moreNeeded, lowestCertifiable }: NotCertified): string {
    const instead =
      lowestCertifiable === null ? '' : ` The lowest rate that it can certify now is ${lowestCertifiable}.`;
    return (
      `An error rate of ${maxError} cannot be certified: the model has ${this.data.heldOut} labelled questions ` +
      `held out for that, and needs at least ${moreNeeded} more. ${this.remedy}${instead}`
    );
  }
}
