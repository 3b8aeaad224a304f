import { fastify, type FastifyInstance } from 'fastify';
import { validatorCompiler } from 'fastify-type-provider-zod';
import { guardAccess, type AccessOptions } from './access.js';
import { registerApiPage } from './api-page.js';
import { LIMITS } from './limits.js';
import { Metrics } from './metrics.js';
import { registerPlayground } from './playground.js';
import { QuestionQueue } from './question-queue.js';
import { sendRefusalsAsJson } from './refusal.js';
import {
  addFeedbackRoute,
  addLookUpRoutes,
  addMonitoringRoutes,
  addQuestionRoutes,
  type RouteOptions,
} from './routes.js';
import { checkCertified, type ServedModel } from './served-model.js';
import { drainOnClose } from './shutdown.js';

export interface ServerOptions extends AccessOptions, RouteOptions {
  /** How many questions may wait before the server answers 503. The default is 4,096. */
  maxWaiting?: number;
  /** Hears of each fault that is not the client's. */
  onError?: (error: Error) => void;
}

/** A Fastify app that is not listening yet. Closing it leaves the model open. */
export function createServer(model: ServedModel, options: ServerOptions = {}): FastifyInstance {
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

  const capacity = options.maxWaiting ?? LIMITS.waitingQuestions;
  const queue = new QuestionQueue(model, capacity, (answers) => metrics.countBatch(answers));
  const metrics: Metrics = new Metrics(app, () => queue.waiting);
  app.server.on('connection', () => queue.noteConnection());

  sendRefusalsAsJson(app, options.onError);
  guardAccess(app, options);
  drainOnClose(app);
  registerApiPage(app);
  app.after(() => {
    addQuestionRoutes(app, model, queue, options);
    addFeedbackRoute(app, options);
    addLookUpRoutes(app, model, options);
    addMonitoringRoutes(app, metrics);
    registerPlayground(app);
  });
  return app;
}
