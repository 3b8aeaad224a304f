import type { KnowledgeBase } from '@kbqa/kb-index';
import type { KbqaModel } from './model.js';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export function describeFacts({ predicates }: KnowledgeBase): string {
  const facts = predicates.reduce((sum, predicate) => sum + predicate.facts, 0);
  return `${counted(facts, 'fact')} with ${counted(predicates.length, 'predicate')}`;
}

export function describeKept(corrections: number, misfits: number): string {
  const kept = `Keeping ${counted(corrections, 'correction')} from the model in this folder.`;
  return misfits > 0 ? `${kept} Stored but unused, since these facts do not fit: ${misfits}.` : kept;
}

export function describeTraining(report: KbqaModel['report']): string[] {
  const { labelled, generated, skipped, epochs, validAccuracy, calibrated, certificateQuestions } = report;
  const lines = skipped.map(
    ({ count, reason, firstSource }) =>
      `Skipped ${counted(count, 'question')}: ${reason}${firstSource ? ` (first at ${firstSource})` : ''}.`,
  );
  const questions = `${labelled.toLocaleString('en')} labelled and ${counted(generated, 'generated question')}`;
  lines.push(`Trained for ${counted(epochs, 'epoch')} on ${questions}.`);
  if (validAccuracy !== null)
    lines.push(`Accuracy on held-out questions: ${(100 * validAccuracy).toFixed(1)}%.`);
  lines.push(
    calibrated
      ? 'The confidence is calibrated.'
      : 'The confidence is not calibrated. That takes more labelled questions (--questions).',
  );
  if (certificateQuestions > 0) {
    lines.push(`Held out ${counted(certificateQuestions, 'labelled question')} to certify --max-error.`);
    if (validAccuracy === null) {
      lines.push('With fewer than 400, that is all they do: they neither train the model nor calibrate it.');
    }
  }
  return lines;
}

export const noAnswer = (reason: string): string =>
  `No answer: ${reason.replace(/^\p{Lu}(?=[\p{Ll} ])/u, (capital) => capital.toLowerCase())}`;
