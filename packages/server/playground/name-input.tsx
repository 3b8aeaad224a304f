import type { VNode } from 'preact';
import { useId, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../src/limits.js';
import { completionsOf, type Completion, type Typing } from './completions.js';
import { useReply } from './use-reply.js';

/** Names are looked up once the typing pauses for this many milliseconds. */
const PAUSE = 70;

interface Props {
  label: string;
  placeholder?: string;
  autofocus?: boolean;
  value: string;
  onChange: (value: string) => void;
}

async function afterPause(typing: Typing, signal: AbortSignal): Promise<Completion[]> {
  await new Promise((resolve) => setTimeout(resolve, PAUSE));
  return completionsOf(typing, signal);
}

/** A text box that completes the name at the caret, as an ARIA combobox. */
export function NameInput({ label, value, onChange, ...attributes }: Props): VNode {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typing, setTyping] = useState<Typing | null>(null);
  const [active, setActive] = useState<Completion>();
  const { last } = useReply(typing, afterPause);
  const completions = (typing && last?.value) ?? [];
  const position = completions.findIndex(({ name }) => name === active?.name);

  function suggestFor(next: Typing | null): void {
    setTyping(next);
    setActive(undefined);
  }

  function complete({ name, start, end }: Completion): void {
    const box = input.current!;
    // The list may be a few keystrokes behind the text.
    const typedSince = box.value.length - last!.request.text.length;
    box.setRangeText(name, start, Math.max(start, end + typedSince), 'end');
    onChange(box.value);
    suggestFor(null);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const { key } = event;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      event.preventDefault();
      if (!typing) suggestFor(typingIn(input.current!));
      else
        setActive(
          key === 'ArrowDown' ? completions[position + 1] : completions.at(position < 0 ? -1 : position - 1),
        );
    } else if (key === 'Enter' && position >= 0) {
      event.preventDefault();
      complete(completions[position]);
    } else if (['Enter', 'Escape', 'ArrowLeft', 'ArrowRight', 'Home', 'End'].includes(key)) suggestFor(null);
  }

  return (
    <div class="name-input">
      <input
        {...attributes}
        ref={input}
        type="text"
        maxLength={LIMITS.questionCharacters}
        role="combobox"
        dir="auto"
        autocomplete="off"
        spellcheck={false}
        aria-label={label}
        aria-autocomplete="list"
        aria-controls={id}
        aria-expanded={completions.length > 0}
        aria-activedescendant={position < 0 ? undefined : `${id}-${position}`}
        value={value}
        onInput={({ currentTarget }) => {
          onChange(currentTarget.value);
          suggestFor(typingIn(currentTarget));
        }}
        onKeyDown={onKeyDown}
        onClick={() => suggestFor(null)}
        onBlur={() => suggestFor(null)}
      />
      {/* Pressing an option must not take the focus from the box, which would close the list. */}
      <ul
        id={id}
        role="listbox"
        aria-label="Names"
        hidden={completions.length === 0}
        onMouseDown={(event) => event.preventDefault()}
      >
        {completions.map((completion, at) => (
          <li
            id={`${id}-${at}`}
            role="option"
            aria-selected={at === position}
            onClick={() => complete(completion)}
          >
            {completion.name}
          </li>
        ))}
      </ul>
    </div>
  );
}

const typingIn = ({ value, selectionStart }: HTMLInputElement): Typing => ({
  text: value,
  caret: selectionStart ?? value.length,
});
