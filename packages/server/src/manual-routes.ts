import type { ManualAnswer, ManualAnswerer, ManualAskOptions } from '@kbqa/answerer';
import type { FastifyInstance } from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import { z } from 'zod';
import { LIMITS } from './limits.js';
import { manualAnswerSchema, manualOverviewSchema, sectionSchema } from './manual-schema.js';
import type { Counted } from './metrics.js';
import { ONE_BY_ONE, QuestionQueue } from './question-queue.js';
import { Refusal } from './refusal.js';
import { manualAskBody, manualBatchBody, sectionName } from './request-schemas.js';
import { addQuestionRoutes, responses, type RouteOptions, type Service } from './routes.js';

const ASKING = {
  askBody: manualAskBody,
  batchBody: manualBatchBody,
  answerSchema: manualAnswerSchema,
  batchQuestions: LIMITS.manualBatchQuestions,
  dropsAbandoned: true,
};

export function serveManual(
  model: ManualAnswerer,
  options: RouteOptions,
  onBatch: (answers: readonly Counted[]) => void,
): Service {
  const capacity = options.maxWaiting ?? LIMITS.manualWaitingQuestions;
  const queue = new QuestionQueue<ManualAnswer, ManualAskOptions>(model, capacity, onBatch, ONE_BY_ONE);
  return {
    queue,
    addRoutes(app) {
      addQuestionRoutes(app, model, queue, { ...options, ...ASKING });
      addLookUpRoutes(app, model, options);
      refuseWhatNeedsFacts(app);
    },
  };
}

function addLookUpRoutes(app: FastifyInstance, model: ManualAnswerer, { maxError }: RouteOptions): void {
  const about = manualOverviewSchema.extend({ kind: z.literal('manual'), takesFeedback: z.literal(false) });
  app
    .withTypeProvider<ZodTypeProvider>()
    .get(
      '/sections',
      {
        schema: {
          summary: 'Read sections whole',
          querystring: z.object({ name: sectionName }),
          response: responses(z.object({ sections: z.array(sectionSchema) })),
        },
      },
      ({ query: { name } }) => ({ sections: model.sections(name) }),
    )
    .get(
      '/about',
      { schema: { summary: 'What the model covers, and what error rates cost', response: responses(about) } },
      async () => ({
        kind: model.kind,
        ...(await model.overview({ maxError })),
        takesFeedback: false as const,
      }),
    );
}

function refuseWhatNeedsFacts(app: FastifyInstance): void {
  const hidden = { schema: { hide: true } };
  app.get('/names', hidden, () => {
    throw new Refusal(404, 'A model of manuals has no names to suggest.');
  });
  app.post('/feedback', hidden, () => {
    throw new Refusal(
      404,
      'A model of manuals takes no feedback. Give labelled questions to "kbqa manual --questions".',
    );
  });
}
