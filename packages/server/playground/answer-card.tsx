import type { Doubt, Reading } from '@kbqa/answerer';
import type { VNode } from 'preact';
import { AnswerList } from './answer-list.js';
import type { About } from './api.js';
import { Choices, inBrief } from './choices.js';
import { Confidence } from './confidence.js';
import { Correction } from './correction.js';
import { Fact } from './fact.js';
import { MarkedQuestion } from './marked-question.js';
import type { Exchange } from './use-conversation.js';
import { announcement, VERDICTS } from './verdict.js';

const DOUBTS: Record<Doubt, string> = {
  'no-entity': 'No known subject',
  'no-such-fact': 'No such fact',
  'unfamiliar-question': 'An unfamiliar question',
  'ambiguous-entity': 'Which one do you mean?',
  'ambiguous-predicate': 'Which fact do you mean?',
  'unsupported-question': 'More than a look-up',
  'low-confidence': 'Not sure enough',
};

/** An answer in one breath, for a screen reader. */
export function announce({ request, answer }: Exchange): string {
  return announcement(answer, () => inBrief(answer.readings[0]), request.reading !== undefined);
}

interface Props {
  exchange: Exchange;
  about: About;
  onPick: (reading: Reading) => void;
}

export function AnswerCard({ exchange, about, onPick }: Props): VNode {
  const { request, answer, unaided } = exchange;
  const { question, status, doubt, reason } = answer;
  // Where nothing is named, the best reading is a guess at a stray word.
  const best = doubt === 'no-entity' ? undefined : answer.readings.at(0);
  const unexplained = best ? answer.unexplained : [];
  const certified = about.errorRates.find(({ maxError }) => maxError === request.maxError);

  return (
    <section class={`card answer ${status}`} aria-label="Answer">
      <header>
        <h2 class="verdict">{VERDICTS[status]}</h2>
        <MarkedQuestion
          question={question}
          mention={best?.mention ?? { start: 0, end: 0 }}
          unexplained={unexplained}
        />
        {question !== request.question && (
          <p class="aside follow-up">“{request.question}” follows on from the last answer.</p>
        )}
      </header>
      {doubt === null ? (
        <AnswerList key={best?.sparql} {...exchange} />
      ) : (
        <div class="doubt">
          <h3>{DOUBTS[doubt]}</h3>
          <p>{reason}</p>
        </div>
      )}
      {unexplained.length > 0 && (
        <p class="aside unexplained">
          Unexplained words:{' '}
          {unexplained.map((word) => (
            <>
              <u>{word}</u>{' '}
            </>
          ))}
        </p>
      )}
      {unaided.status === 'ambiguous' && (
        <Choices offered={unaided} picked={request.reading} onPick={onPick} />
      )}
      {best && !request.reading && (
        <Confidence answer={answer} threshold={certified?.threshold ?? about.defaultThreshold} />
      )}
      {request.reading && (
        <p class="aside">You chose this reading, so the model gives it no confidence of its own.</p>
      )}
      {best && status !== 'ambiguous' && <Fact reading={best} answered={status === 'answered'} />}
      {about.takesFeedback && <Correction key={question} question={question} readings={unaided.readings} />}
    </section>
  );
}
