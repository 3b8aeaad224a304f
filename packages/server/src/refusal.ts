import { STATUS_CODES } from 'node:http';
import type { FastifyError, FastifyInstance } from 'fastify';
import { LIMITS } from './limits.js';

/** A request that the server will not serve, and why. */
export class Refusal extends Error {
  constructor(
    readonly statusCode: number,
    message: string,
  ) {
    super(message);
  }
}

const CLEARER: Record<string, string | undefined> = {
  FST_ERR_CTP_INVALID_MEDIA_TYPE: 'Send JSON, with the header "Content-Type: application/json".',
  FST_ERR_CTP_BODY_TOO_LARGE: `A body holds at most ${LIMITS.bodyBytes} bytes.`,
};

/** The message of an unforeseen fault may hold paths or data, so the client gets none of it. */
function refusalFor(error: FastifyError): Refusal {
  if (error instanceof Refusal) return error;
  // By name, since the model may come with another copy of the class.
  if (error.name === 'InputError') return new Refusal(422, error.message);
  if (error.name === 'EndpointError')
    return new Refusal(502, 'The store that holds the facts gave no answer.');
  const { statusCode = 500, code, message } = error;
  if (statusCode < 500) return new Refusal(statusCode, CLEARER[code] ?? message);
  return new Refusal(500, "The server failed. The cause is in the server's log.");
}

export function sendRefusalsAsJson(app: FastifyInstance, onError?: (error: Error) => void): void {
  app.setErrorHandler((error: FastifyError, _request, reply) => {
    const { statusCode, message } = refusalFor(error);
    if (statusCode === 500 || statusCode === 502) onError?.(error);
    if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
    if (statusCode === 503) reply.header('retry-after', 1);
    return reply.code(statusCode).send({ statusCode, error: STATUS_CODES[statusCode], message });
  });
}
