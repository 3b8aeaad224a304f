import { binomialCdf } from './binomial.js';
import { checkRate } from './checks.js';
import { rank, type Ranking } from './ranking.js';
import { firstPassing } from './search.js';
import { planStarts, sizeAllowing } from './starts.js';

/** A labelled case that would be answered if its confidence reached the threshold. */
export interface Outcome {
  confidence: number;
  right: boolean;
}

export interface CertifyOptions {
  /** The highest share of wrong answers among those given. */
  maxError: number;
  /** How sure the guarantee is. 0.95 unless given. */
  level?: number;
  /** The size of the whole labelled sample, where only some of it could be answered. It scales `moreNeeded`. */
  total?: number;
}

export interface Certified {
  certified: true;
  /** Answer when `confidence >= threshold`. */
  threshold: number;
  /** How many outcomes reach the threshold, and how many of those are wrong. */
  answered: number;
  errors: number;
}

export interface NotCertified {
  certified: false;
  /** At least this many more labelled cases are needed: it supposes that each new answer is sure and right. */
  moreNeeded: number;
  /** The lowest rate above `maxError`, to two digits, that these outcomes certify. */
  lowestCertifiable: number | null;
}

export type Certificate = Certified | NotCertified;

/**
 * Learn-then-Test (Angelopoulos et al. 2021): the lowest threshold at which, with probability `level`, new cases like
 * these are wrong at most `maxError` of the times that they are answered. Nothing may have been fitted on the outcomes.
 */
export function certifyThreshold(outcomes: readonly Outcome[], options: CertifyOptions): Certificate {
  const { maxError, level = 0.95, total = outcomes.length } = options;
  checkRate('maxError', maxError);
  checkRate('level', level);
  if (maxError < 1e-9)
    throw new RangeError(`No sample can certify a maxError of ${maxError}. The least is 1e-9.`);
  if (!(total >= outcomes.length))
    throw new RangeError(`total is ${total}, but there are ${outcomes.length} outcomes.`);
  const ranking = rank(
    outcomes.map(({ confidence }) => confidence),
    outcomes.map(({ right }) => right),
  );
  const budget = 1 - level;

  const step = lastCertifiedStep(ranking, maxError, budget);
  if (step >= 0) {
    const { thresholds, accepted, errors } = ranking;
    return { certified: true, threshold: thresholds[step], answered: accepted[step], errors: errors[step] };
  }
  const casesForEachOutcome = outcomes.length > 0 ? total / outcomes.length : 1;
  return {
    certified: false,
    moreNeeded: Math.ceil(outcomesNeeded(ranking, maxError, budget) * casesForEachOutcome),
    lowestCertifiable: ratesAbove(maxError).find((rate) => someStartPasses(ranking, rate, budget)) ?? null,
  };
}

/** A certificate for each group. The groups share the budget, so that all hold together at `level`. */
export function certifyGroups(
  outcomes: readonly (Outcome & { group: string })[],
  { maxError, level = 0.95 }: Omit<CertifyOptions, 'total'>,
): Record<string, Certificate> {
  checkRate('level', level);
  const groups = new Map<string, Outcome[]>();
  for (const outcome of outcomes) {
    if (!groups.get(outcome.group)?.push(outcome)) groups.set(outcome.group, [outcome]);
  }
  const options = { maxError, level: 1 - (1 - level) / groups.size };
  return Object.fromEntries(
    [...groups].map(([group, members]) => [group, certifyThreshold(members, options)]),
  );
}

/**
 * Wiens's fallback procedure. Thresholds are tested from the highest down. A start adds its budget to the running
 * sequence, and a failed test spends all that the sequence holds, so the budgets bound the chance of any false pass.
 */
function lastCertifiedStep({ accepted, errors }: Ranking, maxError: number, budget: number): number {
  const starts = planStarts(accepted.at(-1) ?? 0, maxError, budget);
  let held = 0;
  let last = -1;
  for (let step = 0; step < accepted.length; step++) {
    while (starts.length > 0 && starts[0].size <= accepted[step]) held += starts.shift()!.budget;
    if (held === 0) continue;
    const onlyAddsRightAnswers = last >= 0 && errors[step] === errors[last];
    if (onlyAddsRightAnswers || binomialCdf(errors[step], accepted[step], maxError) <= held) last = step;
    else held = 0;
  }
  return last;
}

/** Whether anything is certified, with `added` right outcomes put at the top. */
function someStartPasses(
  { accepted, errors }: Ranking,
  maxError: number,
  budget: number,
  added = 0,
): boolean {
  let held = 0;
  let previous = -1;
  return planStarts((accepted.at(-1) ?? 0) + added, maxError, budget).some((start) => {
    if (start.size <= added) return true;
    const step = firstPassing(
      0,
      (place) => place >= accepted.length || accepted[place] + added >= start.size,
    );
    held = start.budget + (step === previous ? held : 0);
    previous = step;
    return binomialCdf(errors[step], accepted[step] + added, maxError) <= held;
  });
}

/** The starts move as the sample grows, so more is not always better. This walks up in small steps, and errs low. */
function outcomesNeeded(ranking: Ranking, maxError: number, budget: number): number {
  let least = Math.max(1, sizeAllowing(0, maxError, budget) - (ranking.accepted.at(-1) ?? 0));
  let added = least;
  while (!someStartPasses(ranking, maxError, budget, added)) {
    least = added + 1;
    added = Math.ceil(added * 1.01);
  }
  return least;
}

/** Rates of two significant digits, in rising order. */
function ratesAbove(maxError: number): number[] {
  const rates: number[] = [];
  for (let exponent = Math.floor(Math.log10(maxError)) - 1; exponent < -1; exponent++) {
    for (let digits = 10; digits < 100; digits++) rates.push(digits / 10 ** -exponent);
  }
  return rates.filter((rate) => rate > maxError);
}
