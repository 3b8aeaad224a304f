import type { ManualAnswer } from '@kbqa/answerer';
import type { Reading } from './reading.js';
import { quote } from './units.js';

/** What a reading says, whether or not it is to be trusted. */
export function contentOf(
  reading: Reading,
): Pick<ManualAnswer, 'text' | 'items' | 'ordered' | 'evidence' | 'warnings'> {
  const { type, quotations, short, wantsSteps } = reading;
  const warnings = [...new Set(quotations.flatMap((quotation) => quotation.warnings))];
  const quoted = quotations
    .map(({ section, units, rowsLeftOut }, at) => {
      const heading = at > 0 ? `${section.headings.at(-1) ?? section.document}:\n` : '';
      return `${heading}${quote(units)}${rowsLeftOut > 0 ? `\n… and ${rowsLeftOut} more rows.` : ''}`;
    })
    .join('\n\n');
  const whole = [...warnings.filter((warning) => !quoted.includes(warning)), quoted].join('\n');
  const list =
    type === 'list'
      ? (quotations.find(({ list }) => list?.ordered) ?? quotations.find(({ list }) => list))?.list
      : undefined;
  const content = {
    items: list?.items.slice() ?? [],
    ordered: list?.ordered ?? false,
    evidence: short?.evidence ?? null,
    warnings,
  };
  if (!short) return { ...content, text: whole };
  if (type === 'factoid') return { ...content, text: short.text };
  return {
    ...content,
    text: `${short.text}. ${wantsSteps && short.text === 'Yes' ? whole : short.evidence}`,
  };
}
