import {
  isRelevant,
  isRightAnswer,
  nameKey,
  namesOf,
  type ManualAnswer,
  type ManualDoubt,
  type Source,
} from '@kbqa/answerer';
import { ndcgAt } from './ndcg.js';
import type { ManualLabel } from './parse-manual-questions.js';
import { rougeL, tokenF1 } from './text-overlap.js';
import type { Outcome } from './trial.js';
import { isAnswered } from './verdicts.js';

/** One question about a manual, asked and marked. */
export interface ManualTrial extends Outcome<ManualDoubt>, Pick<ManualAnswer, 'type' | 'text'> {
  label: ManualLabel;
  firstSource: Pick<Source, 'id' | 'document' | 'section'> | null;
  /** The place of the first relevant source, from 1, and Infinity if there is none. */
  rank: number;
  /** Each of these is null where the label cannot tell. */
  ndcg: number | null;
  rougeL: number | null;
  tokenF1: number | null;
}

export const isToDecline = ({ label }: ManualTrial): boolean =>
  label.relevant.length + label.answers.length === 0;

export function markManualAnswer(label: ManualLabel, answer: ManualAnswer): ManualTrial {
  const { status, doubt, confidence, calibrated, answerable, type, text, sources } = answer;
  const first = sources.at(0);
  // With no answer to judge, the first source stands for it: by its name or, if the label has none, by its words.
  const judged = isAnswered(answer)
    ? answer
    : { type: 'descriptive' as const, text: first?.text ?? '', sources };
  const relevant = label.relevant.map(nameKey);
  const ranked = sources.map(
    (source) => namesOf(source).find((name) => relevant.includes(name)) ?? nameKey(source.id),
  );
  const bestOf = (score: typeof rougeL): number | null =>
    label.answers.length === 0
      ? null
      : Math.max(...label.answers.map((reference) => (isAnswered(answer) ? score(text, reference) : 0)));
  return {
    label,
    status,
    doubt,
    confidence,
    calibrated,
    answerable,
    type,
    text,
    firstSource: first ? { id: first.id, document: first.document, section: first.section } : null,
    right: isRightAnswer(judged, label),
    rank: sources.findIndex((source) => isRelevant(source, label)) + 1 || Infinity,
    ndcg: relevant.length > 0 ? ndcgAt(10, ranked, relevant) : null,
    rougeL: bestOf(rougeL),
    tokenF1: bestOf(tokenF1),
  };
}
