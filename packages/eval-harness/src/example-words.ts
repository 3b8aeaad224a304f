import type { Path, Value } from '@kbqa/kb-index';
import type { Example, Quadrant } from './examples.js';

const MOST_ANSWERS = 5;

/** The predicted and the expected reading in words. Subjects that share a name also show their ids. */
export function readingsInWords({ predicted, expected }: Example): { predicted: string; expected: string } {
  const areNamesakes =
    predicted?.subject.name.toLowerCase() === expected.subject?.name.toLowerCase() &&
    predicted?.subject.id !== expected.subject?.id;
  const inWords = ({ id, name }: Value, path: Path): string =>
    [areNamesakes ? `${name} (${id})` : name, ...path].join(' → ');
  const answers =
    expected.answers.slice(0, MOST_ANSWERS).join(', ') +
    (expected.answers.length > MOST_ANSWERS ? ', …' : '');
  return {
    predicted: predicted ? inWords(predicted.subject, predicted.path) : 'no reading',
    expected: expected.subject ? inWords(expected.subject, expected.path) : answers || 'no answer',
  };
}

export const quadrantInWords = ({ model, data }: Quadrant): string => `Ud ${data}, Um ${model}`;
