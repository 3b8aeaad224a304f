import { DEFAULT_THRESHOLD, type Answer, type AskOptions, type Overview } from '@kbqa/answerer';
import type { LabelledQuestion } from '@kbqa/kb-index';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { answerSchema, namesSchema, overviewSchema } from './answer-schema.js';
import { LIMITS } from './limits.js';
import type { Counted, Metrics } from './metrics.js';
import { QuestionQueue } from './question-queue.js';
import { Refusal } from './refusal.js';
import { askBody, batchBody, feedbackBody, namesQuery } from './request-schemas.js';
import { checkCertified, type ServedModel } from './served-model.js';

export interface RouteOptions {
  /** The error rate for requests that name none. */
  maxError?: number;
  /** How many questions may wait before the server answers 503. The default is 4,096, or 256 for a manual. */
  maxWaiting?: number;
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

export const responses = <Schema extends z.ZodType>(success: Schema) => ({
  200: success,
  default: refusalSchema,
});

/** What differs between the kinds of model in how they are asked. */
interface Asking<Options> {
  askBody: z.ZodType<Options & { question: string }>;
  batchBody: z.ZodType<Options & { questions: string[] }>;
  answerSchema: z.ZodType;
  batchQuestions: number;
  /** Whether a question is worth taking out of the queue when its client has gone. */
  dropsAbandoned?: boolean;
}

/** The queue and the routes of one kind of model. */
export interface Service {
  queue: Pick<QuestionQueue<unknown, unknown>, 'waiting' | 'noteConnection'>;
  addRoutes: (app: FastifyInstance) => void;
}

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

export function addQuestionRoutes<Reply, Options extends Pick<AskOptions, 'maxError'>>(
  app: FastifyInstance,
  model: Pick<ServedModel, 'thresholdFor'>,
  queue: QuestionQueue<Reply, Options>,
  { maxError: usualRate, ...asking }: RouteOptions & Asking<Options>,
): void {
  function ask(questions: readonly string[], given: object, { socket }: FastifyRequest) {
    const { maxError = usualRate, ...others } = given as Options;
    checkCertified(model, maxError);
    const isAbandoned = asking.dropsAbandoned ? () => socket.destroyed : undefined;
    return queue.ask(questions, { maxError, ...others } as Options, isAbandoned);
  }

  app
    .post<{ Body: { question: string } }>(
      '/ask',
      {
        schema: { summary: 'Ask a question', body: asking.askBody, response: responses(asking.answerSchema) },
      },
      async (request) => {
        const { question, ...options } = request.body;
        return (await ask([question], options, request))[0];
      },
    )
    .post<{ Body: { questions: string[] } }>(
      '/batch',
      {
        schema: {
          summary: 'Ask several questions, and get their answers in order',
          body: asking.batchBody,
          response: responses(z.object({ answers: z.array(asking.answerSchema) })),
        },
      },
      async (request) => {
        const { questions, ...options } = request.body;
        const most = Math.min(asking.batchQuestions, queue.capacity);
        if (questions.length > most) throw new Refusal(413, `A batch holds at most ${most} questions.`);
        return { answers: await ask(questions, options, request) };
      },
    );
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
