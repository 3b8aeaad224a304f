import type {
  Answer,
  AskOptions,
  ManualAnswer,
  ManualAskOptions,
  ManualOverview,
  Overview,
} from '@kbqa/answerer';
import type { LabelledQuestion, Value } from '@kbqa/kb-index';
import { currentToken } from './token.js';

export type About = Overview & { takesFeedback: boolean };
export type AboutManual = ManualOverview & { kind: 'manual' };
export type ManualRequest = ManualAskOptions & { question: string };
export type AskRequest = AskOptions & { question: string };
export type Label = Partial<LabelledQuestion>;

/** A request that failed, with a message for the user. */
export class Failure extends Error {
  constructor(
    message: string,
    /** The HTTP status, where the server gave one. */
    readonly status?: number,
  ) {
    super(message);
  }
}

async function call<Reply>(url: string, body?: object, signal?: AbortSignal): Promise<Reply> {
  const token = currentToken();
  const response = await fetch(url, {
    method: body ? 'POST' : 'GET',
    headers: {
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    },
    body: JSON.stringify(body),
    signal,
  }).catch(() => {
    throw new Failure('The server does not answer. Check that it is still running.');
  });
  // A proxy in front of the server may reply with a page of its own.
  const reply = (await response.json().catch(() => null)) as (Reply & { message?: string }) | null;
  if (response.ok && reply) return reply;
  const message = reply?.message ?? `The reply, with status ${response.status}, is not one from kbqa.`;
  throw new Failure(message, response.status);
}

export const fetchAbout = (signal: AbortSignal): Promise<About | AboutManual> =>
  call('about', undefined, signal);

export const ask = (request: AskRequest, signal: AbortSignal): Promise<Answer> =>
  call('ask', request, signal);

export const askManual = (request: ManualRequest, signal: AbortSignal): Promise<ManualAnswer> =>
  call('ask', request, signal);

export const sendFeedback = (label: Label, signal: AbortSignal): Promise<object> =>
  call('feedback', label, signal);

export async function fetchNames(start: string, limit: number, signal: AbortSignal): Promise<Value[]> {
  const query = new URLSearchParams({ q: start, limit: String(limit) });
  return (await call<{ names: Value[] }>(`names?${query}`, undefined, signal)).names;
}
