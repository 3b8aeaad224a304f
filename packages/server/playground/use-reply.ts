import { useEffect, useState } from 'preact/hooks';
import type { Failure } from './api.js';

export interface Reply<Request, Value> {
  /** The latest success, kept while the next request is in flight. */
  last?: { request: Request; value: Value };
  failure?: Failure;
  pending: boolean;
  retry: () => void;
}

/** Loads whenever `request` changes. The reply to any earlier request is dropped, however late it comes. */
export function useReply<Request, Value>(
  request: Request | null,
  load: (request: Request, signal: AbortSignal) => Promise<Value>,
): Reply<Request, Value> {
  const [state, setState] = useState<Omit<Reply<Request, Value>, 'retry'>>({ pending: false });
  const [attempt, setAttempt] = useState(0);

  useEffect(() => {
    if (request === null) return setState({ pending: false });
    const controller = new AbortController();
    const { signal } = controller;
    setState((before) => ({ ...before, pending: true }));
    void load(request, signal)
      .then(
        (value) => ({ last: { request, value } }),
        (failure: Failure) => ({ failure }),
      )
      .then((outcome) => signal.aborted || setState({ ...outcome, pending: false }));
    return () => controller.abort();
  }, [request, attempt]);

  return { ...state, retry: () => setAttempt((count) => count + 1) };
}
