import { formatConfidence, type ManualAnswer, type ManualOverview, type Source } from '@kbqa/answerer';
import { moreLines, quote, trustLines } from './mcp-text.js';

export type Section = Omit<Source, 'probability'>;

const CLOSEST_SHOWN = 3;

const placeOf = ({ id, document, section, page }: Section): string =>
  `${quote(document)}, section ${quote(section)}${page === undefined ? '' : `, page ${page}`} (id ${quote(id)})`;

/** An answer for an assistant. The first word is the verdict, and each part of a compound question has its own. */
export function manualAnswerText(answer: ManualAnswer, wasPicked: boolean): string {
  const parts = answer.parts.flatMap((part) => [
    `Part ${quote(part.question)}:`,
    ...linesOf(part, false).map((line) => `  ${line}`),
  ]);
  return [...linesOf(answer, wasPicked), ...parts].join('\n');
}

function linesOf(answer: ManualAnswer, wasPicked: boolean): string[] {
  const { sources, text, evidence, warnings, parts } = answer;
  const reason = quote(answer.reason ?? '');
  switch (answer.status) {
    case 'answered': {
      const verdict = wasPicked
        ? 'ANSWERED from the source that you picked.'
        : `ANSWERED with confidence ${formatConfidence(answer)}.`;
      if (parts.length > 0) return [verdict];
      return [
        verdict,
        `Answer (${answer.type}): ${quote(text)}`,
        ...(evidence ? [`Evidence: ${quote(evidence)}`] : []),
        ...warnings.map((warning) => `Warning, to pass on with the answer: ${quote(warning)}`),
        ...answer.cited.map((at) => `Source: ${placeOf(sources[at])}`),
      ];
    }
    case 'ambiguous':
      return [
        `AMBIGUOUS: there is no answer yet. Reason: ${reason}`,
        'Ask the user which is meant, unless the conversation shows it. Then repeat the question with its id as "source".',
        ...answer.rivals.map((at) => `- ${placeOf(sources[at])}`),
      ];
    case 'declined':
      return [
        `NO ANSWER (${answer.doubt}). Reason: ${reason}`,
        'This does not mean "no". Reword the question, or tell the user that the manuals give no answer. Do not ' +
          'present a guess as their answer.',
        ...sources.slice(0, CLOSEST_SHOWN).map((source) => `Closest, for "read_section": ${placeOf(source)}`),
      ];
  }
}

export function sectionsText({
  sections,
  nextOffset,
}: {
  sections: Section[];
  nextOffset: number | null;
}): string {
  if (sections.length === 0) return 'The text ends before this offset.';
  return [
    ...sections.flatMap((section) => [`${placeOf(section)}:`, quote(section.text)]),
    ...(nextOffset === null
      ? []
      : [`The text goes on. For more, repeat the call with "offset": ${nextOffset}.`]),
  ].join('\n');
}

export function manualOverviewText(
  overview: ManualOverview & { moreDocuments: number },
  offset: number,
): string {
  const { documents, moreDocuments } = overview;
  return [
    'Documents:',
    ...documents.map(
      ({ name, title, sections }) =>
        `- ${quote(name)}${title ? `, titled ${quote(title)}` : ''}, sections: ${sections}`,
    ),
    ...moreLines(moreDocuments, offset + documents.length),
    ...trustLines(overview),
  ].join('\n');
}
