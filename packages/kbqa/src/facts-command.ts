import { checkWritable, expectSoleWriter } from '@kbqa/answerer/node';
import { InputError, type Fact } from '@kbqa/kb-index';
import { editable, objectText } from './fact-changes.js';
import type { IndexFlags } from './index-command.js';
import { openFactModel } from './model.js';
import { withProgress } from './progress-display.js';
import { readChanges } from './read-changes.js';
import { counted, describeFacts } from './summaries.js';
import { tell } from './terminal.js';

export interface FactsFlags extends Omit<IndexFlags, 'out'> {
  add?: string[];
  remove?: string[];
  from?: string[];
  threads?: number;
}

const MOST_LISTED = 10;

export async function factsCommand(
  folder: string,
  { from, threads, language, graph, ...flags }: FactsFlags,
): Promise<void> {
  if ((from ?? flags.add ?? flags.remove ?? flags.names) === undefined) {
    throw new InputError('Say what to change, with --add, --remove, --names or --from.');
  }
  const options = { ...flags, languages: language, graphs: graph };
  const checkUnchanged = await expectSoleWriter(folder);
  const model = await openFactModel(folder, { threads });
  try {
    await checkWritable(folder);
    const before = model.kb;
    const lines = await withProgress(async (listeners) => {
      if (from) {
        await model.replaceFacts(from, { ...options, ...listeners });
        return [`The model had ${describeFacts(before)}.`];
      }
      const changes = await readChanges(editable(before), options);
      const { added, removed, notFound } = await model.change(changes, listeners);
      return [
        ...listed('Added', added),
        ...listed('Removed', removed),
        ...(notFound.length > 0 ? listed('Did not find', notFound) : []),
        ...(changes.names.length > 0 ? [`Added ${counted(changes.names.length, 'name')}.`] : []),
      ];
    });
    await checkUnchanged();
    await model.save(folder);
    const known = new Set(before.predicates.map(({ id }) => id));
    const gained = model.kb.predicates.map(({ id }) => id).filter((id) => !known.has(id));
    if (gained.length > 0) lines.push(`New predicates: ${gained.join(', ')}.`);
    tell(...lines, `Saved a model of ${describeFacts(model.kb)} in ${folder}.`);
  } finally {
    model.close();
  }
}

function listed(verb: string, facts: readonly Fact[]): string[] {
  return [
    `${verb} ${counted(facts.length, 'fact')}${facts.length > 0 ? ':' : '.'}`,
    ...facts
      .slice(0, MOST_LISTED)
      .map((fact) => `  ${fact[0]}  ${fact[1]}  ${objectText(fact) ?? '(unknown)'}`),
    ...(facts.length > MOST_LISTED ? [`  and ${facts.length - MOST_LISTED} more`] : []),
  ];
}
