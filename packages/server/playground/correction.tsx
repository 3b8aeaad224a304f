import type { Answer } from '@kbqa/answerer';
import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { sendFeedback, type Label } from './api.js';
import { inBrief } from './choices.js';
import { FailureNotice } from './failure-notice.js';
import { NameInput } from './name-input.js';
import { useReply } from './use-reply.js';

/** The position of the right reading, or one of the two other ways to correct an answer. */
type Remedy = number | 'typed' | 'decline';

export function Correction({ question, readings }: Pick<Answer, 'question' | 'readings'>): VNode {
  const [remedy, setRemedy] = useState<Remedy>();
  const [typed, setTyped] = useState('');
  const [label, setLabel] = useState<Label | null>(null);
  const { last, failure, pending, retry } = useReply(label, sendFeedback);
  const answers = typed
    .split('|')
    .map((name) => name.trim())
    .filter((name) => name !== '');
  // With no answers, the server would take a typed correction to mean "should be declined".
  const ready = remedy !== undefined && (remedy !== 'typed' || answers.length > 0) && !pending && !last;

  function submit(event: Event): void {
    event.preventDefault();
    if (!ready) return;
    if (remedy === 'decline') setLabel({ question });
    else if (remedy === 'typed') setLabel({ question, answers });
    else setLabel({ question, subject: readings[remedy].subject.id, path: readings[remedy].path });
  }

  function revise(nextRemedy: Remedy, nextTyped = typed): void {
    setRemedy(nextRemedy);
    setTyped(nextTyped);
    setLabel(null);
  }

  const option = (value: Remedy, children: ComponentChildren): VNode => (
    <label>
      <input type="radio" name="remedy" checked={remedy === value} onChange={() => revise(value)} />
      <span>{children}</span>
    </label>
  );

  return (
    <details class="correction">
      <summary>Correct this answer</summary>
      <form onSubmit={submit}>
        <fieldset>
          <legend>What is right?</legend>
          {readings.map(
            (reading, position) =>
              reading.path.length > 0 &&
              option(
                position,
                <>
                  {reading.label} <span class="aside">{inBrief(reading)}</span>
                </>,
              ),
          )}
          {option('typed', 'Another answer')}
          {remedy === 'typed' && (
            <NameInput
              label="The right answer"
              placeholder="One, or several with | between"
              value={typed}
              onChange={(text) => revise('typed', text)}
            />
          )}
          {option('decline', 'The question should be declined')}
        </fieldset>
        <button class="primary" aria-disabled={!ready}>
          Save the correction
        </button>
        <p class="saved" aria-live="polite">
          {last && (
            <>
              Saved. It takes effect when you run <code>kbqa teach</code> on the model’s folder, with no need
              to restart the server.
            </>
          )}
        </p>
      </form>
      {failure && <FailureNotice failure={failure} onRetry={retry} />}
    </details>
  );
}
