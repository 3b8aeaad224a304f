import type { FastifyInstance } from 'fastify';
import { LIMITS } from './limits.js';
import { Refusal } from './refusal.js';

/** Makes `close` refuse new requests, and wait for those in flight before it cuts the connections. */
export function drainOnClose(app: FastifyInstance): void {
  let inFlight = 0;
  let onDrained: (() => void) | undefined;
  const finish = () => --inFlight === 0 && onDrained?.();

  app.addHook('onRequest', (_request, reply, done) => {
    if (onDrained) return done(new Refusal(503, 'The server is shutting down.'));
    inFlight++;
    reply.raw.once('close', finish);
    done();
  });
  app.addHook('preClose', async () => {
    let deadline: NodeJS.Timeout | undefined;
    await new Promise<void>((resolve) => {
      onDrained = resolve;
      deadline = setTimeout(resolve, inFlight > 0 ? LIMITS.shutdownSeconds * 1000 : 0);
    });
    clearTimeout(deadline);
  });
}
