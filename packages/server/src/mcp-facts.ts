import type { Answer } from '@kbqa/answerer';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { answerSchema, namesSchema, overviewSchema } from './answer-schema.js';
import { LIMITS } from './limits.js';
import { answerText, overviewText, quote } from './mcp-text.js';
import { annotations, offset, result } from './mcp-tool.js';
import { questionSchema } from './request-schemas.js';
import type { ServedModel } from './served-model.js';

export const FACT_INSTRUCTIONS = 'Looks up recorded facts in one knowledge base, and says when it is unsure.';

/** Pages are short, since they fill the assistant's context. */
const PAGE = { values: 50, mostValues: 500, predicates: 200 };

export function addFactTools(server: McpServer, model: ServedModel, maxError?: number): void {
  addAsk(server, model, maxError);
  if (model.suggestNames) addSearchNames(server, model.suggestNames.bind(model));
  if (model.overview) addDescribe(server, model.overview.bind(model), maxError);
}

/** Some hosts show an assistant only the structured result, so it holds no values but those of the answer. */
const withoutGuesses = (answer: Answer): Answer => ({
  ...answer,
  readings: answer.readings.map((reading) => ({ ...reading, answers: [] })),
});

function addAsk(server: McpServer, model: ServedModel, maxError?: number): void {
  const description =
    'Asks the knowledge base one plain question about one named thing, such as "who supplies Chai?". It gives ' +
    'recorded facts only, and cannot rank, compare or filter, so split a complex question into look-ups. The ' +
    'status is answered, ambiguous (pick one of the rival readings and ask again) or declined (there is no ' +
    'answer, and the doubt says why). Values are in "answers" alone: those of the readings are left out.';
  const inputSchema = z.strictObject({
    question: questionSchema.describe('A whole question that names its subject.'),
    reading: z
      .object({ subject: z.string().describe("The subject's id."), path: z.array(z.string()) })
      .optional()
      .describe('Settles an ambiguous question. Copy it from that result.'),
    offset,
    limit: z.int().min(1).max(PAGE.mostValues).default(PAGE.values).describe('The most values to give.'),
  });
  server.registerTool(
    'ask',
    {
      title: 'Ask the knowledge base',
      description,
      inputSchema,
      outputSchema: answerSchema.loose(),
      annotations,
    },
    async ({ question, reading: picked, ...page }) => {
      const reading = picked && { subject: { id: picked.subject, name: '' }, path: picked.path };
      const answer = await model.ask(question, { maxError, reading, page });
      return result(answerText(answer, page.offset, picked !== undefined), withoutGuesses(answer));
    },
  );
}

function addSearchNames(server: McpServer, suggest: NonNullable<ServedModel['suggestNames']>): void {
  const description =
    'Lists the names in the knowledge base that start with some text, ignoring case, accents and spacing. Use it ' +
    'to find how a thing is spelled, when "ask" finds no entity.';
  const inputSchema = z.strictObject({
    text: questionSchema.describe('The start of a name.'),
    limit: z.int().min(1).max(LIMITS.names).default(20),
  });
  server.registerTool(
    'search_names',
    { title: 'Search names', description, inputSchema, outputSchema: namesSchema, annotations },
    async ({ text, limit }) => {
      const names = (await suggest(text, limit)).map(({ id, name }) => ({ id, name }));
      const lines = names.map(({ id, name }) => `- ${quote(name)} (id ${quote(id)})`);
      if (names.length === limit) lines.push('There may be more. Give more of the name.');
      return result(lines.join('\n') || `No name starts with ${quote(text)}.`, { names });
    },
  );
}

function addDescribe(
  server: McpServer,
  overview: NonNullable<ServedModel['overview']>,
  maxError?: number,
): void {
  const description =
    'Says what the knowledge base covers: its predicates, example questions, and how far its confidence can be ' +
    'trusted. Call it first to learn what can be asked.';
  const inputSchema = z.strictObject({ offset });
  const outputSchema = overviewSchema.extend({ morePredicates: z.number() });
  server.registerTool(
    'describe',
    { title: 'Describe the knowledge base', description, inputSchema, outputSchema, annotations },
    async ({ offset }) => {
      const whole = await overview({ maxError });
      const predicates = whole.predicates.slice(offset, offset + PAGE.predicates);
      const morePredicates = Math.max(0, whole.predicates.length - offset - PAGE.predicates);
      const page = { ...whole, predicates, morePredicates };
      return result(overviewText(page, offset), page);
    },
  );
}
