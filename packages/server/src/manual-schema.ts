import type { ManualAnswer, ManualOverview } from '@kbqa/answerer';
import { z } from 'zod';
import { answerSchema, describing, overviewSchema } from './answer-schema.js';

export const sectionSchema = z.object({
  id: z.string(),
  document: z.string(),
  section: z.string().describe('Its headings, from the outermost, joined by " > ".'),
  page: z.number().optional(),
  text: z.string(),
});

const sourceSchema = sectionSchema.extend({
  text: z.string().describe("The part of the section that bears on the question, in the manual's words."),
  probability: z.number().describe('Its share of the belief that one of the sources is right.'),
});

const { question, status, calibrated, reason, answerable } = answerSchema.shape;

const partSchema = describing<Omit<ManualAnswer, 'parts'>>()(
  z.object({
    question,
    status,
    type: z.enum(['factoid', 'list', 'confirmation', 'descriptive']),
    text: z.string().describe('The whole answer, with any items and warnings. Empty unless answered.'),
    items: z.array(z.string()).describe("A list's items, without their markers."),
    ordered: z.boolean().describe('Whether the items are steps.'),
    evidence: z
      .string()
      .nullable()
      .describe('The sentence or table row that shows a factoid or a confirmation.'),
    warnings: z.array(z.string()),
    confidence: z
      .number()
      .describe('The chance that the first source is the right one, and is read rightly.'),
    calibrated,
    doubt: z
      .enum([
        'not-in-manual',
        'no-answer-in-source',
        'conflicting-sections',
        'unsupported-question',
        'low-confidence',
      ])
      .nullable(),
    reason,
    answerable,
    sources: z.array(sourceSchema).describe('Best first. Only guesses unless answered.'),
    cited: z.array(z.number()).describe('The positions of the sources that the answer draws on.'),
    rivals: z.array(z.number()).describe('When ambiguous, the positions of the sources to choose between.'),
  }),
);

// A schema that referred to itself would point at the root of whatever document held it.
export const manualAnswerSchema = partSchema.extend({
  parts: z.array(partSchema.loose()).describe('For a compound question, the answer to each of its parts.'),
});

export const manualOverviewSchema = describing<ManualOverview>()(
  overviewSchema.omit({ facts: true, predicates: true }).extend({
    documents: z.array(z.object({ name: z.string(), title: z.string().optional(), sections: z.number() })),
  }),
);
