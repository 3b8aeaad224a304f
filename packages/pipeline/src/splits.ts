import type { LabelledQuestion } from '@kbqa/kb-index';
import { createRandom, deriveSeed } from '@kbqa/training';

/** Fewer held-out questions than this are too few to both calibrate and certify. */
const LEAST_TO_SHARE = 400;
/** Past a few thousand, more questions help the calibrator more than they help the certificate. */
const CERTIFICATE = { share: 0.6, most: 3500 };
const HELD_OUT = { share: 0.2, most: 10_000 };

export interface Splits {
  train: readonly LabelledQuestion[];
  /** For early stopping and calibration. When it is empty, calibration is by cross-validation. */
  tuning: readonly LabelledQuestion[];
  /** Seen by nothing but the certificate. */
  certificate: readonly LabelledQuestion[];
}

/** Labels with one key are of one question. */
export const questionKey = ({ question }: LabelledQuestion): string => question.trim().toLowerCase();

export function splitLabelled(
  train: readonly LabelledQuestion[],
  valid: readonly LabelledQuestion[],
  seed: number,
): Splits {
  const random = createRandom(deriveSeed(seed, 'splits'));
  // A question that training saw would flatter the calibration and void the certificate.
  const keyOf = (label: LabelledQuestion): string => `${label.subject}\t${questionKey(label)}`;
  const trained = new Set(train.map(keyOf));
  const given = random.shuffle(valid.filter((question) => !trained.has(keyOf(question))));
  if (given.length >= LEAST_TO_SHARE) return { train, ...share(given) };

  const count = Math.min(HELD_OUT.most, Math.floor(HELD_OUT.share * train.length));
  if (count < LEAST_TO_SHARE) return { train, tuning: [], certificate: given };
  const shuffled = random.shuffle([...train]);
  const [spared, rest] = [shuffled.slice(0, count), shuffled.slice(count)];
  // The user's own held-out questions are the traffic that they want a guarantee for.
  return { train: rest, ...(given.length > 0 ? { tuning: spared, certificate: given } : share(spared)) };
}

function share(heldOut: readonly LabelledQuestion[]): Omit<Splits, 'train'> {
  const tuning = heldOut.length - Math.min(CERTIFICATE.most, Math.round(CERTIFICATE.share * heldOut.length));
  return { tuning: heldOut.slice(0, tuning), certificate: heldOut.slice(tuning) };
}
