/** Rounding must not claim certainty. */
export const chance = (probability: number, places = 2): string =>
  Math.min(probability, 1 - 10 ** -places).toFixed(places);

/** A certified threshold often lies above 0.99, where two places cannot tell one from the next. */
export const threshold = (confidence: number): string => chance(confidence, confidence > 0.99 ? 4 : 2);

export const rate = (share: number): string =>
  share.toLocaleString('en', { style: 'percent', maximumSignificantDigits: 3 });

/** Rounded down, so that "100%" means every question. */
export const coverage = (share: number): string => `${Math.floor(share * 100 + 1e-9)}%`;

export const count = (number: number): string => number.toLocaleString('en');

export const counted = (number: number, noun: string): string =>
  `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
