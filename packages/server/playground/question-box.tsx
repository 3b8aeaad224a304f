import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../src/limits.js';
import { NameInput } from './name-input.js';

const MOST_EXAMPLES = 4;

interface Props {
  examples: string[];
  /** A manual has no names to complete. */
  isManual: boolean;
  onAsk: (question: string) => void;
}

export function QuestionBox({ examples, isManual, onAsk }: Props): VNode {
  const [text, setText] = useState('');

  function submit(event: Event): void {
    event.preventDefault();
    if (text.trim() !== '') onAsk(text.trim());
  }

  function tryExample(example: string): void {
    setText(example);
    onAsk(example);
  }

  return (
    <form class="question-box" onSubmit={submit}>
      <div class="question-field">
        {isManual ? (
          <input
            type="text"
            dir="auto"
            autocomplete="off"
            autofocus
            aria-label="Question"
            placeholder="Ask about your manuals"
            maxLength={LIMITS.questionCharacters}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        ) : (
          <NameInput
            label="Question"
            placeholder="Ask about your data"
            autofocus
            value={text}
            onChange={setText}
          />
        )}
        <button class="primary">Ask</button>
      </div>
      <ul class="chips" aria-label="Examples">
        {examples.slice(0, MOST_EXAMPLES).map((example) => (
          <li>
            <button type="button" onClick={() => tryExample(example)}>
              {example}
            </button>
          </li>
        ))}
      </ul>
    </form>
  );
}
