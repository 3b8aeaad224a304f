import type { Answer, Reading } from '@kbqa/answerer';
import { printable } from './terminal.js';

const ANSWER_WIDTH = 38;

/** An answer for a person to read. */
export const formatAnswer = (answer: Answer): string =>
  linesOf(answer)
    .map((line) => `  ${printable(line)}`)
    .join('\n');

/** The readings of an ambiguous answer, in the order in which they are numbered. */
export const choicesOf = ({ rivals, readings }: Answer): Reading[] => rivals.map((at) => readings[at]);

function linesOf(answer: Answer): string[] {
  const reason = answer.reason ?? '';
  switch (answer.status) {
    case 'answered': {
      const [first, ...others] = answer.answers.map(({ name }) => name);
      const confidence = `confidence ${twoPlaces(answer.confidence)}${answer.calibrated ? '' : ' (not calibrated)'}`;
      return [`${first.padEnd(ANSWER_WIDTH)}  ${confidence}`, ...others, answer.readings[0].label];
    }
    case 'ambiguous':
      return [reason, ...choicesOf(answer).map(({ label }, position) => `${position + 1}. ${label}`)];
    case 'declined':
      return [`No answer: ${reason.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (capital) => capital.toLowerCase())}`];
  }
}

/** Rounding must not claim certainty. */
const twoPlaces = (confidence: number): string => Math.min(confidence, 0.99).toFixed(2);
