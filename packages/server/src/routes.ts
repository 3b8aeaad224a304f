import type { AskOptions } from '@kbqa/answerer';
import type { LabelledQuestion } from '@kbqa/kb-index';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';
import type { Metrics } from './metrics.js';
import type { QuestionQueue } from './question-queue.js';
import { Refusal } from './refusal.js';
import { checkCertified, type ServedModel } from './served-model.js';

export interface RouteOptions {
  /** The error rate for requests that name none. */
  maxError?: number;
  /** How many questions may wait before the server answers 503. The default is 4,096, or 256 for a manual. */
  maxWaiting?: number;
  /** Keeps a correction, and resolves once it is safe. An `InputError` tells the client why it does not fit. */
  onFeedback?: (correction: LabelledQuestion) => Promise<void>;
}

export const refusalSchema = z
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
