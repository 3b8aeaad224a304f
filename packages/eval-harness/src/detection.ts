import { aupr, auroc, fitLogistic, foldsOf, predictLogistic, type Fold } from '@kbqa/uncertainty-metrics';
import { estimate } from './estimate.js';
import type { Estimate } from './share.js';

/** How well logistic regression over some signals tells two classes apart. */
export interface Detection {
  /** Whether the regressions were fitted on other questions, or on these by cross-validation. */
  fitted: 'held-out' | 'cross-validation';
  positives: number;
  negatives: number;
  rows: { name: string; signals: string[]; auroc: Estimate; aupr: Estimate }[];
}

export interface Case {
  signals: Record<string, number>;
  positive: boolean;
}

export type FeatureSets = Record<string, string[]>;

/** The rows of the paper's Tables 3 and 4. */
export const PAPER_FEATURE_SETS: FeatureSets = {
  MaxP: ['maxP'],
  MU: ['mu'],
  DU: ['du'],
  '[MU, DU]': ['mu', 'du'],
  Um: ['um'],
  Ud: ['ud'],
  '[Um, Ud]': ['um', 'ud'],
};

const FOLDS = 5;
const UNDEFINED: Estimate = { value: null, interval: null };

/** Fits on `heldOut` where that has both classes, and otherwise cross-validates. */
export function detect(cases: Case[], heldOut: Case[], featureSets: FeatureSets, seed: number): Detection {
  const labels = cases.map(({ positive }) => positive);
  const positives = labels.filter(Boolean).length;
  const negatives = cases.length - positives;
  const fitted =
    new Set(heldOut.map(({ positive }) => positive)).size === 2 ? 'held-out' : 'cross-validation';
  const known = fitted === 'held-out' ? heldOut : cases;
  const splits =
    fitted === 'held-out'
      ? [{ train: [...heldOut.keys()], test: [...cases.keys()] }]
      : stratifiedFolds(cases, Math.min(FOLDS, positives, negatives), seed);

  const rows = Object.entries(featureSets).map(([name, signals]) => {
    if (splits.length === 0) return { name, signals, auroc: UNDEFINED, aupr: UNDEFINED };
    const rowOf = (item: Case): number[] => signals.map((signal) => item.signals[signal] ?? 0);
    const knownRows = known.map(rowOf);
    const scores = new Float64Array(cases.length);
    for (const { train, test } of splits) {
      const model = fitLogistic(
        train.map((index) => knownRows[index]),
        train.map((index) => known[index].positive),
        { standardize: true },
      );
      for (const index of test) scores[index] = predictLogistic(model, rowOf(cases[index]));
    }
    const [areaUnderRoc, areaUnderPr] = estimate(scores, labels, [auroc, aupr], seed);
    return { name, signals, auroc: areaUnderRoc, aupr: areaUnderPr };
  });
  return { fitted, positives, negatives, rows };
}

/** Folds with the same mix of classes. Otherwise their intercepts differ, which lowers the pooled AUROC. */
function stratifiedFolds(cases: Case[], folds: number, seed: number): Fold[] {
  if (folds < 2) return [];
  const foldOf = new Uint8Array(cases.length);
  const indices = [...cases.keys()];
  for (const positive of [true, false]) {
    const members = indices.filter((index) => cases[index].positive === positive);
    foldsOf(members.length, folds, seed).forEach(({ test }, fold) => {
      for (const member of test) foldOf[members[member]] = fold;
    });
  }
  return Array.from({ length: folds }, (_, fold) => ({
    train: indices.filter((index) => foldOf[index] !== fold),
    test: indices.filter((index) => foldOf[index] === fold),
  }));
}
