import type { ManualAnswer, ManualDoubt } from '@kbqa/answerer';
import type { VNode } from 'preact';
import type { AboutManual } from './api.js';
import { Choice } from './choices.js';
import { Confidence } from './confidence.js';
import { ManualText } from './manual-text.js';
import { placeOf } from './sources.js';
import { VERDICTS } from './verdict.js';

const DOUBTS: Record<ManualDoubt, string> = {
  'not-in-manual': 'Not in the manuals',
  'no-answer-in-source': 'The closest section does not say',
  'conflicting-sections': 'Which section do you mean?',
  'unsupported-question': 'More than a look-up',
  'low-confidence': 'Not sure enough',
};

const CHARACTERS_IN_BRIEF = 140;

/** An ambiguous answer, and the id of the source that the user took from it. */
export interface PickedSource {
  offered: ManualAnswer;
  source: string;
}

export interface ManualExchange {
  answer: ManualAnswer;
  maxError?: number;
  picked?: PickedSource;
}

interface Props {
  exchange: ManualExchange;
  about: AboutManual;
  onPick: (picked: PickedSource) => void;
}

export function ManualCard({ exchange: { answer, maxError, picked }, about, onPick }: Props): VNode {
  const { question, status, parts, sources } = answer;
  const certified = about.errorRates.find((rate) => rate.maxError === maxError);
  return (
    <section class={`card answer ${status}`} aria-label="Answer">
      <header>
        <h2 class="verdict">{VERDICTS[status]}</h2>
        <p class="question" dir="auto">
          {question}
        </p>
      </header>
      {(parts.length === 0 || status !== 'answered') && <Outcome answer={answer} />}
      <SourceChoices offered={picked?.offered ?? answer} picked={picked?.source} onPick={onPick} />
      {parts.map((part) => (
        <div class={`part ${part.status}`}>
          <h3 dir="auto">{part.question}</h3>
          {part.status === 'answered' ? (
            <Outcome answer={part} />
          ) : (
            <p>
              {VERDICTS[part.status]}. {part.reason}
            </p>
          )}
          {/* A request settles one part, so any other is asked by itself. */}
          {(picked || answer.rivals.length === 0) && <SourceChoices offered={part} onPick={onPick} />}
        </div>
      ))}
      {picked ? (
        <p class="aside">You chose this section, so the model gives it no confidence of its own.</p>
      ) : (
        sources.length > 0 && (
          <Confidence
            answer={answer}
            of="source"
            threshold={certified?.threshold ?? about.defaultThreshold}
          />
        )
      )}
    </section>
  );
}

function Outcome({ answer }: { answer: ManualAnswer }): VNode {
  const { doubt, reason, cited, sources } = answer;
  if (doubt !== null) {
    return (
      <div class="doubt">
        <h3>{DOUBTS[doubt]}</h3>
        <p>{reason}</p>
      </div>
    );
  }
  return (
    <div class="manual-text">
      <ManualText answer={answer} />
      {cited.map((at) => (
        <p class="aside">
          From <cite>{placeOf(sources[at])}</cite>
        </p>
      ))}
    </div>
  );
}

/** They stay after a pick, so that it can be changed. */
function SourceChoices({
  offered,
  picked,
  onPick,
}: { offered: ManualAnswer; picked?: string } & Pick<Props, 'onPick'>): VNode | null {
  if (offered.rivals.length === 0) return null;
  return (
    <ul class="choices" aria-label="Sections to choose from">
      {offered.rivals
        .map((position) => offered.sources[position])
        .map(({ text, ...source }) => (
          <Choice
            label={placeOf(source)}
            detail={text.length > CHARACTERS_IN_BRIEF ? `${text.slice(0, CHARACTERS_IN_BRIEF)}…` : text}
            probability={source.probability}
            isPicked={source.id === picked}
            onPick={() => onPick({ offered, source: source.id })}
          />
        ))}
    </ul>
  );
}
