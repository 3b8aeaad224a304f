import { DEFAULT_THRESHOLD, type Answer, type AskOptions, type Overview } from '@kbqa/answerer';
import type { FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { answerSchema, namesSchema, overviewSchema } from './answer-schema.js';
import { LIMITS } from './limits.js';
import type { Counted } from './metrics.js';
import { QuestionQueue } from './question-queue.js';
import { Refusal } from './refusal.js';
import { askBody, batchBody, feedbackBody, namesQuery } from './request-schemas.js';
import { addQuestionRoutes, refusalSchema, responses, type RouteOptions, type Service } from './routes.js';
import type { ServedModel } from './served-model.js';

const NO_OVERVIEW: Overview = {
  facts: 0,
  predicates: [],
  calibrated: false,
  examples: [],
  defaultThreshold: DEFAULT_THRESHOLD,
  defaultCoverage: null,
  errorRates: [],
  uncertified: 'This model does not describe itself.',
};

export function serveFacts(
  model: ServedModel,
  options: RouteOptions,
  onBatch: (answers: readonly Counted[]) => void,
): Service {
  const queue = new QuestionQueue<Answer, AskOptions>(
    model,
    options.maxWaiting ?? LIMITS.waitingQuestions,
    onBatch,
  );
  const asking = { askBody, batchBody, answerSchema, batchQuestions: LIMITS.batchQuestions };
  return {
    queue,
    addRoutes(app) {
      addQuestionRoutes(app, model, queue, { ...options, ...asking });
      addFeedbackRoute(app, options);
      addLookUpRoutes(app, model, options);
    },
  };
}

function addFeedbackRoute(app: FastifyInstance, { onFeedback }: RouteOptions): void {
  let saving = 0;
  app.withTypeProvider<ZodTypeProvider>().post(
    '/feedback',
    {
      config: { writes: true },
      schema: {
        summary: 'Say what a question means',
        description: 'Give its subject and path, or its answers, or none of them if it should be declined.',
        security: [{ token: [] }],
        body: feedbackBody,
        response: { 202: z.object({ saved: z.literal(true) }), default: refusalSchema },
      },
    },
    async ({ body }, reply) => {
      if (!onFeedback) throw new Refusal(404, 'This server takes no feedback.');
      if (saving >= LIMITS.waitingCorrections) {
        throw new Refusal(503, 'Too many corrections are waiting. Try again in a moment.');
      }
      saving++;
      try {
        await onFeedback(body);
      } finally {
        saving--;
      }
      return reply.code(202).send({ saved: true });
    },
  );
}

function addLookUpRoutes(app: FastifyInstance, model: ServedModel, options: RouteOptions): void {
  const about = overviewSchema.extend({ takesFeedback: z.boolean() });
  app
    .withTypeProvider<ZodTypeProvider>()
    .get(
      '/names',
      { schema: { summary: 'Suggest names', querystring: namesQuery, response: responses(namesSchema) } },
      async ({ query: { q, limit } }) => ({ names: (await model.suggestNames?.(q, limit)) ?? [] }),
    )
    .get(
      '/about',
      { schema: { summary: 'What the model covers, and what error rates cost', response: responses(about) } },
      async () => ({
        ...((await model.overview?.({ maxError: options.maxError })) ?? NO_OVERVIEW),
        takesFeedback: options.onFeedback !== undefined,
      }),
    );
}
