import type { Answer, Doubt, Reading } from './answer.js';
import { explainDoubt } from './reason.js';
import { rivalsOf } from './rivals.js';

/** The confidence at which a question is answered, unless an error rate is asked for. */
export const DEFAULT_THRESHOLD = 0.8;

/** Readings that hold this much of the probability between them are worth offering as a choice. */
const CHOICE_MASS = 0.7;
/** A rival this close to the best reading makes answering a coin toss, whatever the threshold. */
const TIE_RATIO = 0.8;
/** Above this Um the weight samples disagree about the outcome, not just about its probability. */
const UNFAMILIAR_UM = 0.2;

/** What a model has found out about one question. */
export interface Evidence extends Pick<
  Answer,
  'question' | 'readings' | 'confidence' | 'calibrated' | 'uncertainty' | 'samples' | 'unexplained'
> {
  /** The probability that no reading is right. */
  none: number;
  /** Whether the best reading's mention is likely to be a name at all. */
  namesEntity: boolean;
  /** Words that ask for more than a look-up, such as "largest". */
  unsupported: string[];
}

/** The verdict rule that every model shares. */
export function decide(evidence: Evidence, threshold = DEFAULT_THRESHOLD): Answer {
  const { question, readings, confidence, calibrated, uncertainty, samples, unexplained } = evidence;
  const best = readings.at(0);
  const rivals = rivalsOf(readings);
  const tied = rivals.length > 1 && readings[rivals[1]].probability >= TIE_RATIO * readings[0].probability;
  const clear = best !== undefined && evidence.unsupported.length === 0 && !tied;
  const answerable = clear && best.total > 0;

  let doubt: Doubt | null;
  if (clear && confidence >= threshold) doubt = answerable ? null : 'no-such-fact';
  else doubt = causeOfDoubt(evidence, rivals);

  const ambiguous = doubt === 'ambiguous-entity' || doubt === 'ambiguous-predicate';
  return {
    question,
    status: doubt === null ? 'answered' : ambiguous ? 'ambiguous' : 'declined',
    answers: doubt === null ? readings[0].answers : [],
    confidence,
    calibrated,
    uncertainty,
    samples,
    doubt,
    reason: doubt && explainDoubt(doubt, evidence, threshold),
    answerable,
    readings,
    rivals: ambiguous ? rivals : [],
    unexplained,
  };
}

function causeOfDoubt(evidence: Evidence, rivals: number[]): Doubt {
  const { readings, none, namesEntity, unexplained, unsupported, uncertainty } = evidence;
  const noneWins = readings.length === 0 || none > 0.5;
  if (unsupported.length > 0) return 'unsupported-question';
  if (noneWins && !namesEntity) return 'no-entity';

  const choices: Reading[] = rivals.map((position) => readings[position]);
  const mass = readings.reduce((sum, reading) => sum + reading.probability, 0);
  // A name shared by more entities than there are readings spreads its mass beyond them.
  const sharedName = choices.some(({ subject }) => subject.id !== choices[0].subject.id);
  if (choices.length > 1 && (sharedName ? 1 - none : mass) >= CHOICE_MASS) {
    return choices[1].subject.id === choices[0].subject.id ? 'ambiguous-predicate' : 'ambiguous-entity';
  }
  if (noneWins && unexplained.length > 0) return 'no-such-fact';
  if (uncertainty.model > UNFAMILIAR_UM) return 'unfamiliar-question';
  return noneWins ? 'no-such-fact' : 'low-confidence';
}

/** The answer to a question that never reaches a model. */
export function decline(question: string, doubt: Doubt, reason: string, calibrated: boolean): Answer {
  const evidence = {
    question,
    calibrated,
    confidence: 0,
    uncertainty: { model: 0, data: 0 },
    samples: [],
    none: 1,
  };
  const answer = decide({ ...evidence, readings: [], unexplained: [], unsupported: [], namesEntity: false });
  return { ...answer, doubt, reason };
}
