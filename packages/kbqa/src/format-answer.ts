import { formatConfidence, type Answer, type ManualAnswer, type Reading } from '@kbqa/answerer';
import { manualLinesOf } from './format-manual-answer.js';
import { noAnswer } from './summaries.js';
import { printable } from './terminal.js';

const ANSWER_WIDTH = 38;

/** An answer for a person to read. */
export const formatAnswer = (answer: Answer | ManualAnswer): string =>
  ('sources' in answer ? manualLinesOf(answer) : linesOf(answer))
    .map((line) => (line === '' ? '' : `  ${printable(line)}`))
    .join('\n');

/** The readings of an ambiguous answer, in the order in which they are numbered. */
const choicesOf = ({ rivals, readings }: Answer): Reading[] => rivals.map((at) => readings[at]);

function linesOf(answer: Answer): string[] {
  const reason = answer.reason ?? '';
  switch (answer.status) {
    case 'answered': {
      const { kind, subject, label } = answer.readings[0];
      const names = answer.answers.map(({ name }) => name);
      const [first, ...others] =
        kind === 'description' ? [subject.name, ...byPredicate(names)] : [...names, label];
      const confidence = `confidence ${formatConfidence(answer)}`;
      return [`${first.padEnd(ANSWER_WIDTH)}  ${confidence}`, ...others];
    }
    case 'ambiguous':
      return [reason, ...choicesOf(answer).map(({ label }, position) => `${position + 1}. ${label}`)];
    case 'declined':
      return [noAnswer(reason), ...closestOf(answer)];
  }
}

/** Where the model is merely unsure, its best reading may help the person to ask again. */
const closestOf = ({ doubt, readings }: Answer): string[] =>
  doubt === 'unfamiliar-question' || doubt === 'low-confidence'
    ? [`Closest reading: ${readings[0].label}`]
    : [];

/** A description's values are named "predicate: value". Each predicate is shown once. */
function byPredicate(names: readonly string[]): string[] {
  const predicates = names.map((name) => name.slice(0, name.indexOf(': ') + 2));
  return names.map((name, at) => {
    const { length } = predicates[at];
    return `  ${predicates[at] === predicates[at - 1] ? ' '.repeat(length) + name.slice(length) : name}`;
  });
}
