import { formatConfidence, type ManualAnswer, type Source } from '@kbqa/answerer';
import { noAnswer } from './summaries.js';

const CLOSEST_SHOWN = 3;
const CHARACTERS_IN_BRIEF = 160;

const placeOf = ({ document, section, page }: Source): string =>
  [document, section !== document && section, page !== undefined && `page ${page}`]
    .filter(Boolean)
    .join(', ');

const inBrief = (text: string): string =>
  text.length > CHARACTERS_IN_BRIEF ? `${text.slice(0, CHARACTERS_IN_BRIEF)}…` : text;

const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);

/** A manual's answer for a person to read. Each part of a compound question stands under its own question. */
export function manualLinesOf(answer: ManualAnswer): string[] {
  const { status } = answer;
  const confidence = status === 'answered' ? [`Confidence ${formatConfidence(answer)}`] : [];
  const parts = answer.parts.flatMap((part) => [part.question, ...indented(linesOf(part)), '']);
  // The whole question's choices are the only ones that can be picked.
  const choices = answer.rivals.flatMap((at, position) => [
    `${position + 1}. ${placeOf(answer.sources[at])}`,
    `   ${inBrief(answer.sources[at].text)}`,
  ]);
  if (parts.length === 0) return [...linesOf(answer), ...choices, ...confidence];
  return status === 'declined' ? parts.slice(0, -1) : [...parts, ...choices, ...confidence];
}

function linesOf(answer: ManualAnswer): string[] {
  const { text, warnings, evidence, sources } = answer;
  const reason = answer.reason ?? '';
  switch (answer.status) {
    case 'answered': {
      const lines = [...warnings.filter((warning) => !text.includes(warning)), text].flatMap((piece) =>
        piece.split('\n'),
      );
      return [
        ...lines,
        ...(lines.length > 1 ? [''] : []),
        ...(evidence && !text.includes(evidence) ? [`Evidence: ${evidence}`] : []),
        ...new Set(answer.cited.map((at) => `Source: ${placeOf(sources[at])}`)),
      ];
    }
    case 'ambiguous':
      return [reason];
    case 'declined': {
      const closest = [...new Set(sources.map(placeOf))].slice(0, CLOSEST_SHOWN);
      return [noAnswer(reason), ...(closest.length > 0 ? ['Closest sections:', ...indented(closest)] : [])];
    }
  }
}
