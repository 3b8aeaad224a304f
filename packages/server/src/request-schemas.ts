import { z } from 'zod';
import { answerSchema, readingSchema } from './answer-schema.js';
import { LIMITS } from './limits.js';

export const questionSchema = z.string().max(LIMITS.questionCharacters);

const maxError = z
  .number()
  .gt(0)
  .lt(1)
  .optional()
  .describe('Answer only above the threshold certified for this rate.');

export const sourceChoice = z
  .string()
  .optional()
  .describe('Settles an ambiguous question. Send the id of one of its sources.');

const askOptions = (mostValues: number) => ({
  maxError,
  reading: z
    .object({
      subject: z.object({ id: z.string(), name: z.string().default('') }),
      path: z.array(z.string()),
    })
    .optional()
    .describe('Settles an ambiguous question. Send one of its readings.'),
  page: z
    .strictObject({ offset: z.int().min(0).optional(), limit: z.int().min(1).max(mostValues).optional() })
    .optional()
    .describe('Which values of a long answer to give. By default, the first 1,000.'),
  allowedPredicates: z.array(z.string()).optional().describe('The only predicates whose facts may be used.'),
  previous: answerSchema
    .pick({ status: true })
    .extend({
      question: questionSchema,
      doubt: answerSchema.shape.doubt.optional(),
      readings: z.array(
        readingSchema.pick({ subject: true, path: true, mention: true, answers: true, total: true }),
      ),
    })
    .optional()
    .describe('The answer before this question, for a follow-up such as "and its price?".'),
});

// Bodies are strict: a misspelt "maxError" must not lose its guarantee, nor a misspelt "answers" mean "decline".

export const askBody = z
  .strictObject({ question: questionSchema, ...askOptions(LIMITS.pageValues) })
  .meta({ example: { question: 'who supplies chai?' } });

export const batchBody = z
  .strictObject({
    questions: z.array(questionSchema).describe(`At most ${LIMITS.batchQuestions}.`),
    ...askOptions(LIMITS.batchPageValues),
  })
  .meta({ example: { questions: ['who supplies chai?', 'what does tofu cost?'] } });

export const manualAskBody = z
  .strictObject({ question: questionSchema, maxError, source: sourceChoice })
  .meta({ example: { question: 'how do I reset it?' } });

export const manualBatchBody = z
  .strictObject({
    questions: z.array(questionSchema).describe(`At most ${LIMITS.manualBatchQuestions}.`),
    maxError,
    source: sourceChoice,
  })
  .meta({ example: { questions: ['how do I reset it?', 'how long does it take to charge?'] } });

export const sectionName = questionSchema.describe("A source's id, a heading or the name of a document.");

export const feedbackBody = z
  .strictObject({
    question: questionSchema.trim().min(1),
    subject: z.string().default('').describe("The subject's id."),
    path: z.array(z.string()).default([]),
    answers: z.array(z.string().min(1)).default([]).describe('Ids or names.'),
  })
  .meta({ example: { question: 'where do we get chai?', answers: ['Exotic Liquids'] } });

export const namesQuery = z.object({
  q: questionSchema.describe('The start of a name. Case, accents and spacing do not matter.'),
  limit: z.coerce.number().int().min(1).max(LIMITS.names).default(10),
});
