/** The measures of Zhang et al., "A Bayesian end-to-end model with estimated uncertainties". Entropies are in nats. */
export interface Uncertainty {
  /** The largest mean probability (equation 20). */
  maxP: number;
  /** Mutual information between the class and the weights (equation 21). */
  mu: number;
  /** Mean entropy (equation 22). */
  du: number;
  /** Model uncertainty: the mean distance of a sample from the mean (equations 13 and 14). */
  um: number;
  /** Data uncertainty: the mean entropy of a sample's two best classes (equations 16 and 17). */
  ud: number;
}

const entropyTerm = (probability: number): number =>
  probability > 0 ? -probability * Math.log(probability) : 0;

/** Measures one prediction from its sampled probabilities, laid out flat as [sample, class]. */
export function measureUncertainty(probabilities: ArrayLike<number>, classes: number): Uncertainty {
  const samples = probabilities.length / classes;
  if (!Number.isInteger(classes) || !Number.isInteger(samples) || samples < 1) {
    throw new RangeError(
      `${probabilities.length} probabilities are not one or more samples of ${classes} classes.`,
    );
  }

  const mean = new Array<number>(classes).fill(0);
  let du = 0;
  let ud = 0;
  for (let offset = 0; offset < probabilities.length; offset += classes) {
    let first = 0;
    let second = 0;
    for (let index = 0; index < classes; index++) {
      const probability = probabilities[offset + index];
      mean[index] += probability;
      du += entropyTerm(probability);
      if (probability > second) {
        second = Math.min(first, probability);
        first = Math.max(first, probability);
      }
    }
    ud += entropyTerm(first / (first + second)) + entropyTerm(second / (first + second));
  }

  let maxP = 0;
  let entropyOfMean = 0;
  for (let index = 0; index < classes; index++) {
    mean[index] /= samples;
    maxP = Math.max(maxP, mean[index]);
    entropyOfMean += entropyTerm(mean[index]);
  }

  let um = 0;
  for (let offset = 0; offset < probabilities.length; offset += classes) {
    let squares = 0;
    for (let index = 0; index < classes; index++) {
      const difference = probabilities[offset + index] - mean[index];
      squares += difference * difference;
    }
    um += Math.sqrt(squares);
  }

  // Rounding can take the mutual information of equal samples just below zero.
  const mu = Math.max(0, entropyOfMean - du / samples);
  return { maxP, mu, du: du / samples, um: um / samples, ud: ud / samples };
}

/** The worse of each measure, for a prediction whose two parts must both be right (equations 15 and 18). */
export function combineUncertainty(a: Uncertainty, b: Uncertainty): Uncertainty {
  return {
    maxP: Math.min(a.maxP, b.maxP),
    mu: Math.max(a.mu, b.mu),
    du: Math.max(a.du, b.du),
    um: Math.max(a.um, b.um),
    ud: Math.max(a.ud, b.ud),
  };
}
