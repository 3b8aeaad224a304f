import { formatConfidence, type Answer, type Overview, type Reading } from '@kbqa/answerer';

/** Text from the facts is quoted, so that a line break in a name cannot pass for a line of ours. */
export const quote = (text: string): string => JSON.stringify(text);

const pickOf = ({ subject, path }: Reading): { subject: string; path: string[] } => ({
  subject: subject.id,
  path,
});

/** Tells how to get the rest of a list, if any is left. */
export const moreLines = (left: number, nextOffset: number): string[] =>
  left > 0 ? [`For ${left} more, repeat the call with "offset": ${nextOffset}.`] : [];

/** An answer for an assistant. The first word is the verdict, and no value appears unless it is ANSWERED. */
export function answerText(answer: Answer, offset: number, wasPicked: boolean): string {
  const reason = quote(answer.reason ?? '');
  switch (answer.status) {
    case 'answered':
      return answeredLines(answer, offset, wasPicked).join('\n');
    case 'ambiguous':
      return [
        `AMBIGUOUS: there is no answer yet. Reason: ${reason}`,
        'Ask the user which is meant, unless the conversation shows it. Then repeat the question with that "reading".',
        ...answer.rivals
          .map((position) => answer.readings[position])
          .map((reading) => `- ${quote(reading.label)}: ${JSON.stringify(pickOf(reading))}`),
      ].join('\n');
    case 'declined':
      return [
        `NO ANSWER (${answer.doubt}). Reason: ${reason}`,
        'This does not mean "no", "none" or zero. Reword the question, or tell the user that the knowledge base ' +
          'gives no answer. Do not present a guess as its answer.',
      ].join('\n');
  }
}

function answeredLines(answer: Answer, offset: number, wasPicked: boolean): string[] {
  const { answers, readings } = answer;
  const { label, total, sparql } = readings[0];
  const end = offset + answers.length;
  return [
    wasPicked
      ? 'ANSWERED for the reading that you picked.'
      : `ANSWERED with confidence ${formatConfidence(answer)}.`,
    `Read as: ${quote(label)}`,
    answers.length === 0
      ? `No values from offset ${offset}: there are ${total}.`
      : `Values ${offset + 1} to ${end} of ${total}:`,
    ...answers.map(({ name }) => `- ${quote(name)}`),
    ...(end < total ? [`The list goes on. For more, repeat the call with "offset": ${end}.`] : []),
    `SPARQL: ${quote(sparql)}`,
  ];
}

export function overviewText(overview: Overview & { morePredicates: number }, offset: number): string {
  const { facts, predicates, morePredicates } = overview;
  return [
    `The knowledge base holds ${facts} facts.`,
    `Predicates, commonest first: ${predicates.map(({ label }) => quote(label)).join(', ')}`,
    ...moreLines(morePredicates, offset + predicates.length),
    ...trustLines(overview),
  ].join('\n');
}

export const trustLines = ({
  examples,
  calibrated,
  defaultThreshold,
}: Omit<Overview, 'facts' | 'predicates'>): string[] => [
  ...examples.map((example) => `Example: ${quote(example)}`),
  `It answers at confidence ${defaultThreshold.toFixed(2)} or more. That is ${calibrated ? '' : 'not '}calibrated on real questions.`,
];
