import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Failure } from './api.js';
import { currentToken, keepToken } from './token.js';

interface Props {
  failure: Failure;
  onRetry: () => void;
}

/** Says why a request failed, and offers the way on: the token, or another try. */
export function FailureNotice({ failure, onRetry }: Props): VNode {
  const { message, status } = failure;
  if (status === 401) return <TokenForm onRetry={onRetry} />;
  // The server would refuse the same faulty request again.
  const mayPass = status === undefined || status < 400 || status >= 500 || status === 429;
  return (
    <div class="notice">
      <p role="alert">{message}</p>
      {mayPass && (
        <button type="button" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}

function TokenForm({ onRetry }: Pick<Props, 'onRetry'>): VNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);

  function submit(event: Event): void {
    event.preventDefault();
    keepToken(input.current!.value);
    onRetry();
  }

  return (
    <form class="notice" onSubmit={submit}>
      <p role="alert">
        {currentToken() ? 'The server does not accept that token.' : 'This needs the server’s token.'} It
        follows <code>#token=</code> in the address that <code>kbqa serve</code> printed, unless you set{' '}
        <code>KBQA_TOKEN</code>.
      </p>
      <input ref={input} type="password" aria-label="Token" placeholder="Token" autocomplete="off" required />
      <button>Use this token</button>
    </form>
  );
}
