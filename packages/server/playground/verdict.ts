import type { Answer } from '@kbqa/answerer';
import { chance } from './figures.js';

export const VERDICTS: Record<Answer['status'], string> = {
  answered: 'Answered',
  ambiguous: 'Ambiguous',
  declined: 'Declined',
};

export function announcement(
  { status, reason, confidence, calibrated }: Pick<Answer, 'status' | 'reason' | 'confidence' | 'calibrated'>,
  inWords: () => string,
  wasPicked: boolean,
): string {
  if (reason !== null) return `${VERDICTS[status]}. ${reason}`;
  const trust = `Confidence ${chance(confidence)}${calibrated ? '' : ', not calibrated'}.`;
  return `${inWords()}. ${wasPicked ? '' : trust}`;
}
