import { DEFAULT_THRESHOLD, type AskOptions, type Overview } from '@kbqa/answerer';
import type { LabelledQuestion } from '@kbqa/kb-index';
import type { FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { answerSchema, namesSchema, overviewSchema } from './answer-schema.js';
import { LIMITS } from './limits.js';
import type { Metrics } from './metrics.js';
import type { QuestionQueue } from './question-queue.js';
import { Refusal } from './refusal.js';
import { askBody, batchBody, feedbackBody, namesQuery } from './request-schemas.js';
import { checkCertified, type ServedModel } from './served-model.js';

export interface RouteOptions {
  /** The error rate for requests that name none. */
  maxError?: number;
  /** Keeps a correction, and resolves once it is safe. An `InputError` tells the client why it does not fit. */
  onFeedback?: (correction: LabelledQuestion) => Promise<void>;
}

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

const refusalSchema = z
  .object({ statusCode: z.number(), error: z.string(), message: z.string() })
  .describe('A refusal. After a 503, wait as long as Retry-After says.');

const responses = <Schema extends z.ZodType>(success: Schema) => ({ 200: success, default: refusalSchema });

export function addQuestionRoutes(
  app: FastifyInstance,
  model: ServedModel,
  queue: QuestionQueue,
  { maxError: usualRate }: RouteOptions,
): void {
  function ask(questions: readonly string[], { maxError = usualRate, ...options }: AskOptions) {
    checkCertified(model, maxError);
    return queue.ask(questions, { maxError, ...options });
  }

  app
    .withTypeProvider<ZodTypeProvider>()
    .post(
      '/ask',
      { schema: { summary: 'Ask a question', body: askBody, response: responses(answerSchema) } },
      async ({ body: { question, ...options } }) => (await ask([question], options))[0],
    )
    .post(
      '/batch',
      {
        schema: {
          summary: 'Ask several questions, and get their answers in order',
          body: batchBody,
          response: responses(z.object({ answers: z.array(answerSchema) })),
        },
      },
      async ({ body: { questions, ...options } }) => {
        const most = Math.min(LIMITS.batchQuestions, queue.capacity);
        if (questions.length > most) throw new Refusal(413, `A batch holds at most ${most} questions.`);
        return { answers: await ask(questions, options) };
      },
    );
}

export function addFeedbackRoute(app: FastifyInstance, { onFeedback }: RouteOptions): void {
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

export function addLookUpRoutes(app: FastifyInstance, model: ServedModel, options: RouteOptions): void {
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

export function addMonitoringRoutes(app: FastifyInstance, { registry }: Metrics): void {
  const health = responses(z.object({ status: z.literal('ok') }));
  app
    .get('/health', { config: { open: true }, schema: { summary: 'Health', response: health } }, () => ({
      status: 'ok',
    }))
    .get('/metrics', { schema: { summary: 'Prometheus metrics' } }, async (_request, reply) =>
      reply.type(registry.contentType).send(await registry.metrics()),
    );
}
