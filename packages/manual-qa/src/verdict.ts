import {
  isTooLong,
  TOO_LONG,
  type AnswerType,
  type ManualAnswer,
  type ManualDoubt,
  type Source,
} from '@kbqa/answerer';
import type { Draft } from './draft.js';
import type { Reading } from './reading.js';
import { isReadable } from './question-form.js';
import { quote } from './units.js';

/**
 * The confidence at which a question is answered, unless an error rate is asked for. It is lower than for facts: an
 * answer here is the manual's own text under its heading, so a reader sees at once when it is beside the point.
 */
export const MANUAL_THRESHOLD = 0.5;

export interface Judgement {
  confidence: number;
  calibrated: boolean;
  threshold: number;
}

const NO_CONTENT = { text: '', items: [], ordered: false, evidence: null, warnings: [], cited: [] };

/** What a draft says, whether or not it is to be trusted. */
export function contentOf(
  reading: Reading,
): Pick<ManualAnswer, 'text' | 'items' | 'ordered' | 'evidence' | 'warnings'> {
  const { type, quotations, short, wantsSteps } = reading;
  const warnings = [...new Set(quotations.flatMap((quotation) => quotation.warnings))];
  const quoted = quotations
    .map(
      ({ section, units }, at) =>
        `${at > 0 ? `${section.headings.at(-1) ?? section.document}:\n` : ''}${quote(units)}`,
    )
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

/** Whether confidence alone decides it. */
export const isAnswerable = ({ reading, rivals }: Draft): boolean =>
  reading !== undefined && !reading.lacksAnswer && rivals.length === 0;

export const typeOfWhole = (parts: readonly { type: AnswerType }[]): AnswerType =>
  parts.some(({ type }) => type === 'list') ? 'list' : parts.length === 1 ? parts[0].type : 'descriptive';

/** The verdict rule. */
export function decide(draft: Draft, { confidence, calibrated, threshold }: Judgement): ManualAnswer {
  const { question, reading, sources, cited, rivals } = draft;
  const answerable = isAnswerable(draft);
  const doubt = answerable && confidence >= threshold ? null : causeOfDoubt(draft);
  const isAmbiguous = doubt === 'conflicting-sections';
  return {
    question,
    status: doubt === null ? 'answered' : isAmbiguous ? 'ambiguous' : 'declined',
    type: reading?.type ?? 'descriptive',
    ...(reading && doubt === null ? { ...contentOf(reading), cited } : structuredClone(NO_CONTENT)),
    confidence,
    calibrated,
    doubt,
    reason: doubt && explain(doubt, draft, confidence, threshold),
    answerable,
    sources,
    rivals: isAmbiguous ? rivals : [],
    parts: [],
  };
}

function causeOfDoubt({
  question,
  reading,
  rivals,
  signs: { relevance = 0, coverage, certainty },
}: Draft): ManualDoubt {
  if (!isReadable(question)) return 'unsupported-question';
  if (!reading || coverage < 0.5 || relevance < -3) return 'not-in-manual';
  if (rivals.length > 0) return 'conflicting-sections';
  return reading.lacksAnswer || certainty < 0.6 ? 'no-answer-in-source' : 'low-confidence';
}

function explain(
  doubt: ManualDoubt,
  { question, sources: [best] }: Draft,
  confidence: number,
  threshold: number,
): string {
  switch (doubt) {
    case 'unsupported-question':
      return isTooLong(question) ? TOO_LONG : 'The question has no words.';
    case 'not-in-manual':
      return 'The manual does not seem to cover this.';
    case 'conflicting-sections':
      return 'The answer depends on which section applies.';
    case 'no-answer-in-source':
      return `"${best?.section || best?.document}" is about this, but does not clearly give the answer.`;
    case 'low-confidence':
      return `The confidence, ${confidence.toFixed(2)}, is below ${threshold.toFixed(2)}.`;
  }
}

/** One answer from those to a question's parts. It is as sure as the least sure, and answered only if all are. */
export function join(question: string, parts: ManualAnswer[]): ManualAnswer {
  if (parts.length === 1) return { ...parts[0], question };
  const weakest = parts.reduce((a, b) => (b.confidence < a.confidence ? b : a));
  const deciding =
    parts.find(({ status }) => status === 'declined') ?? parts.find(({ doubt }) => doubt) ?? weakest;

  const sources: Source[] = [];
  const placeOf = (source: Source) => {
    const at = sources.findIndex(({ id, section }) => id === source.id && section === source.section);
    return at >= 0 ? at : sources.push(source) - 1;
  };
  // Each part's best comes first, then each one's second, and so on.
  const ranked = parts.flatMap((part) => part.sources.map((source, rank) => ({ source, rank })));
  ranked.sort((a, b) => a.rank - b.rank).forEach(({ source }) => placeOf(source));

  const lines = parts.map(({ text }) => text.split('\n'));
  const fresh = lines.map((own, at) =>
    own.every((line) => lines.slice(0, at).flat().includes(line)) ? '' : own.join('\n'),
  );
  const list = parts.find(({ type }) => type === 'list');
  const content = {
    text: fresh.filter(Boolean).join('\n\n'),
    items: list?.items ?? [],
    ordered: list?.ordered ?? false,
    evidence: parts.flatMap(({ evidence }) => evidence ?? []).join('\n') || null,
    warnings: [...new Set(parts.flatMap(({ warnings }) => warnings))],
    cited: [...new Set(parts.flatMap((part) => part.cited.map((at) => placeOf(part.sources[at]))))],
  };
  return {
    ...deciding,
    ...(deciding.status === 'answered' && content),
    question,
    type: typeOfWhole(parts),
    confidence: weakest.confidence,
    answerable: parts.every(({ answerable }) => answerable),
    sources,
    rivals: deciding.rivals.map((at) => placeOf(deciding.sources[at])),
    parts,
  };
}
