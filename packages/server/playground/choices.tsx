import type { Answer, Reading } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { chance, count } from './figures.js';

const NAMES_IN_BRIEF = 2;

/** A reading's answers in a few words: "Chad, Mali and 4 more". */
export function inBrief({ answers, total }: Reading): string {
  const names = answers.slice(0, NAMES_IN_BRIEF).map(({ name }) => name);
  if (total === 0) return 'not recorded';
  return names.join(', ') + (total > names.length ? ` and ${count(total - names.length)} more` : '');
}

interface Props {
  offered: Answer;
  picked?: Pick<Reading, 'subject' | 'path'>;
  onPick: (reading: Reading) => void;
}

/** The rival readings of an ambiguous question. They stay after a pick, so that it can be changed. */
export function Choices({ offered: { rivals, readings }, picked, onPick }: Props): VNode {
  return (
    <ul class="choices" aria-label="Readings to choose from">
      {rivals
        .map((position) => readings[position])
        .map((reading) => (
          <Choice
            label={reading.label}
            detail={inBrief(reading)}
            probability={reading.probability}
            isPicked={reading.subject.id === picked?.subject.id && reading.path === picked.path}
            onPick={() => onPick(reading)}
          />
        ))}
    </ul>
  );
}

interface ChoiceProps {
  label: string;
  detail: string;
  probability: number;
  isPicked: boolean;
  onPick: () => void;
}

export const Choice = ({ label, detail, probability, isPicked, onPick }: ChoiceProps): VNode => (
  <li>
    <button type="button" aria-pressed={isPicked} onClick={onPick}>
      <span>
        {label} <span class="aside">{detail}</span>
      </span>{' '}
      <span class="probability">
        <span class="unseen">probability </span>
        {chance(probability)}
      </span>
    </button>
  </li>
);
