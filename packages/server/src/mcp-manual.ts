import type { ManualAnswer, ManualAnswerer } from '@kbqa/answerer';
import { InputError } from '@kbqa/kb-index';
import type { McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { manualAnswerSchema, manualOverviewSchema, sectionSchema } from './manual-schema.js';
import { manualAnswerText, manualOverviewText, sectionsText, type Section } from './mcp-manual-text.js';
import { quote } from './mcp-text.js';
import { annotations, offset, result } from './mcp-tool.js';
import { questionSchema, sectionName, sourceChoice } from './request-schemas.js';

export const MANUAL_INSTRUCTIONS =
  'Answers from a set of manuals in their own words, and says when it is unsure.';

/** Pages are short, since they fill the assistant's context. */
const PAGE = { characters: 20_000, documents: 200 };

export function addManualTools(server: McpServer, model: ManualAnswerer, maxError?: number): void {
  addAsk(server, model, maxError);
  addReadSection(server, model);
  addDescribe(server, model, maxError);
}

/** Some hosts show an assistant only the structured result, so it holds no text from a source that is a guess. */
const withoutGuesses = (answer: ManualAnswer): ManualAnswer => {
  const shown = { answered: answer.cited, ambiguous: answer.rivals, declined: [] as number[] }[answer.status];
  return {
    ...answer,
    sources: answer.sources.map((source, at) => (shown.includes(at) ? source : { ...source, text: '' })),
    parts: answer.parts.map(withoutGuesses),
  };
};

function addAsk(server: McpServer, model: ManualAnswerer, maxError?: number): void {
  const description =
    'Asks the manuals one plain question, such as "how do I reset it?". It gives a fact, a yes or no, the steps ' +
    'or a description, with its sources and any warnings. The status is answered, ambiguous (pick one of the ' +
    'rival sources and ask again) or declined (there is no answer, and the doubt says why). Only the cited or ' +
    'rival sources come with their text.';
  const inputSchema = z.strictObject({
    question: questionSchema.describe('A whole question.'),
    source: sourceChoice,
  });
  server.registerTool(
    'ask',
    {
      title: 'Ask the manuals',
      description,
      inputSchema,
      outputSchema: manualAnswerSchema.loose(),
      annotations,
    },
    async ({ question, source }) => {
      const answer = await model.ask(question, { maxError, source });
      return result(manualAnswerText(answer, source !== undefined), withoutGuesses(answer));
    },
  );
}

function addReadSection(server: McpServer, model: ManualAnswerer): void {
  const description =
    'Gives the whole text of a section, or of every section of a document. Use it to read around an answer, or ' +
    'to check the closest sections when there is none.';
  const inputSchema = z.strictObject({
    name: sectionName,
    offset: offset.describe('How many characters to skip, to get a later page.'),
  });
  const outputSchema = z.object({ sections: z.array(sectionSchema), nextOffset: z.number().nullable() });
  server.registerTool(
    'read_section',
    { title: 'Read a section', description, inputSchema, outputSchema, annotations },
    ({ name, offset }) => {
      const whole = model.sections(name);
      if (whole.length === 0)
        throw new InputError(`There is no section ${quote(name)}. Give the id of a source from "ask".`);
      const page = pageOf(whole, offset);
      return result(sectionsText(page), page);
    },
  );
}

/** A stretch of the sections' texts, taken as one. A section with no text counts as one character. */
function pageOf(whole: Section[], from: number): { sections: Section[]; nextOffset: number | null } {
  const to = from + PAGE.characters;
  let end = 0;
  const sections = whole.flatMap((section) => {
    const start = end;
    end += section.text.length || 1;
    if (end <= from || start >= to) return [];
    return [{ ...section, text: section.text.slice(Math.max(0, from - start), to - start) }];
  });
  return { sections, nextOffset: end > to ? to : null };
}

function addDescribe(server: McpServer, model: ManualAnswerer, maxError?: number): void {
  const description =
    'Says what the manuals are: their documents, example questions, and how far the confidence can be trusted. ' +
    'Call it first to learn what can be asked.';
  const inputSchema = z.strictObject({ offset });
  const outputSchema = manualOverviewSchema.extend({ moreDocuments: z.number() });
  server.registerTool(
    'describe',
    { title: 'Describe the manuals', description, inputSchema, outputSchema, annotations },
    async ({ offset }) => {
      const whole = await model.overview({ maxError });
      const documents = whole.documents.slice(offset, offset + PAGE.documents);
      const page = {
        ...whole,
        documents,
        moreDocuments: Math.max(0, whole.documents.length - offset - PAGE.documents),
      };
      return result(manualOverviewText(page, offset), page);
    },
  );
}
