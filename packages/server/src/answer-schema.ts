import type { Answer, Overview } from '@kbqa/answerer';
import { z } from 'zod';

/** Optional fields count too, since `Required` is applied at every depth. */
type Whole<Type> = Type extends object ? { [Key in keyof Type]-?: Whole<Type[Key]> } : Type;
type Same<A, B> = [Whole<A>, Whole<B>, A, B] extends [Whole<B>, Whole<A>, B, A] ? unknown : never;

/** Fails to compile unless the schema describes just this type, with no field more or less. */
export const describing =
  <Type>() =>
  <Schema extends z.ZodType>(schema: Schema & Same<z.infer<Schema>, Type>): Schema =>
    schema;

const valueSchema = z.object({
  id: z.string().describe('As the facts spell it. For a literal, its text.'),
  name: z.string(),
  datatype: z.string().optional().describe("A literal's datatype IRI."),
  language: z.string().optional(),
});

export const readingSchema = z.object({
  subject: valueSchema,
  path: z.array(z.string()).describe('Predicate ids, with ^ before an inverse step.'),
  probability: z.number(),
  sparql: z.string().describe('The query that gives the answers.'),
  kind: z.enum(['values', 'count', 'boolean', 'description']),
  answers: z.array(valueSchema).describe('One page of values. Empty when the value is not recorded.'),
  total: z.number().describe('How many values there are on all pages.'),
  mention: z.object({ start: z.number(), end: z.number() }).describe('Where the question names the subject.'),
  label: z.string().describe('Words that tell this reading from its rivals.'),
});

export const answerSchema = describing<Answer>()(
  z.object({
    question: z.string(),
    status: z.enum(['answered', 'ambiguous', 'declined']),
    answers: z.array(valueSchema).describe('Empty unless answered.'),
    confidence: z.number().describe('The chance that the first reading is right.'),
    calibrated: z.boolean().describe('Whether real labelled questions stand behind the confidence.'),
    uncertainty: z.object({ model: z.number(), data: z.number() }).describe('Um and Ud.'),
    samples: z.array(z.number()).describe("The first reading's probability under each weight sample."),
    doubt: z
      .enum([
        'no-entity',
        'no-such-fact',
        'unfamiliar-question',
        'ambiguous-entity',
        'ambiguous-predicate',
        'unsupported-question',
        'low-confidence',
      ])
      .nullable(),
    reason: z.string().nullable().describe('The doubt in plain words.'),
    answerable: z.boolean().describe('Whether confidence alone decides this question.'),
    readings: z
      .array(readingSchema)
      .describe('What it could mean, best first. Only guesses unless answered.'),
    rivals: z.array(z.number()).describe('When ambiguous, the positions of the readings to choose between.'),
    unexplained: z.array(z.string()).describe('Words that the first reading does not account for.'),
  }),
);

export const overviewSchema = describing<Overview>()(
  z.object({
    facts: z.number(),
    predicates: z.array(z.object({ id: z.string(), label: z.string() })).describe('Commonest first.'),
    calibrated: answerSchema.shape.calibrated,
    examples: z.array(z.string()).describe('Questions that the model answers.'),
    defaultThreshold: z.number().describe('The confidence at which a question is answered.'),
    defaultCoverage: z.number().nullable().describe('The share of held-out questions that reach it.'),
    errorRates: z
      .array(z.object({ maxError: z.number(), threshold: z.number(), coverage: z.number() }))
      .describe('Certified rates, ascending, each with the share of held-out questions answered.'),
    uncertified: z.string().nullable().describe('What is missing, if no rate can be certified.'),
  }),
);

export const namesSchema = z.object({ names: z.array(valueSchema.pick({ id: true, name: true })) });
