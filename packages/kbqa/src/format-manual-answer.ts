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
  const parts = answer.parts.flatMap((part) => [part.question, ...indented(linesOf(part, false)), '']);
  if (answer.status !== 'answered') return [...parts, ...linesOf(answer, true)];
  return [...(parts.length > 0 ? parts : linesOf(answer, true)), `Confidence ${formatConfidence(answer)}`];
}

function linesOf(answer: ManualAnswer, isNumbered: boolean): string[] {
  const { text, warnings, evidence, sources, parts } = answer;
  const reason = answer.reason ?? '';
  switch (answer.status) {
    case 'answered': {
      const lines = [...warnings.filter((warning) => !text.includes(warning)), text].flatMap((piece) =>
        piece.split('\n'),
      );
      return [
        ...lines,
        ...(lines.length > 1 ? [''] : []),
        ...(evidence && evidence !== text ? [`Evidence: ${evidence}`] : []),
        ...new Set(answer.cited.map((at) => `Source: ${placeOf(sources[at])}`)),
      ];
    }
    case 'ambiguous':
      return [
        reason,
        // Only the whole question's choices have numbers, since those are the ones that can be picked.
        ...answer.rivals.flatMap((at, position) => [
          `${isNumbered ? `${position + 1}.` : ' -'} ${placeOf(sources[at])}`,
          `   ${inBrief(sources[at].text)}`,
        ]),
      ];
    case 'declined': {
      const closest = parts.length > 0 ? [] : [...new Set(sources.map(placeOf))].slice(0, CLOSEST_SHOWN);
      return [noAnswer(reason), ...(closest.length > 0 ? ['Closest sections:', ...indented(closest)] : [])];
    }
  }
}
