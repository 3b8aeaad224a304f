import type { ManualAnswerer } from '@kbqa/answerer';
import { fastify, type FastifyInstance } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { guardAccess, type AccessOptions } from './access.js';
import { registerApiPage } from './api-page.js';
import { serveFacts } from './fact-routes.js';
import { LIMITS } from './limits.js';
import { serveManual } from './manual-routes.js';
import { Metrics, type Counted } from './metrics.js';
import { registerPlayground } from './playground.js';
import { sendRefusalsAsJson } from './refusal.js';
import { addMonitoringRoutes, type RouteOptions } from './routes.js';
import { checkCertified, isManual, type ServedModel } from './served-model.js';
import { drainOnClose } from './shutdown.js';

export interface ServerOptions extends AccessOptions, RouteOptions {
  /** Hears of each fault that is not the client's. */
  onError?: (error: Error) => void;
}

/** A Fastify app that is not listening yet. Closing it leaves the model open. */
export function createServer(
  model: ServedModel | ManualAnswerer,
  options: ServerOptions = {},
): FastifyInstance {
  checkCertified(model, options.maxError);
  const app = fastify({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: LIMITS.requestSeconds * 1000,
    // Node holds a request to the longer of its two limits, and by default checks them only every 30 seconds.
    http: { headersTimeout: LIMITS.requestSeconds * 1000, connectionsCheckingInterval: 1000 },
    // `drainOnClose` refuses and waits first.
    return503OnClosing: false,
    forceCloseConnections: true,
  });
  // Any page can post plain text with no preflight.
  app.removeContentTypeParser('text/plain');
  app.setValidatorCompiler(validatorCompiler);
  // Response schemas only document. An answerer may add fields, and checking each answer would slow it.
  app.setSerializerCompiler(() => JSON.stringify);

  const countBatch = (answers: readonly Counted[]) => metrics.countBatch(answers);
  const { queue, addRoutes } = isManual(model)
    ? serveManual(model, options, countBatch)
    : serveFacts(model, options, countBatch);
  const metrics: Metrics = new Metrics(app, () => queue.waiting);
  app.server.on('connection', () => queue.noteConnection());

  sendRefusalsAsJson(app, options.onError);
  guardAccess(app, options);
  drainOnClose(app);
  registerApiPage(app);
  app.after(() => {
    addRoutes(app);
    addMonitoringRoutes(app, metrics);
    registerPlayground(app);
  });
  return app;
}
