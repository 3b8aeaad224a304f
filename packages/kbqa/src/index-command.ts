import { index } from './build-index.js';
import { withProgress } from './progress-display.js';
import { describeFacts } from './summaries.js';
import { tell } from './terminal.js';

export interface IndexFlags {
  out: string;
  names?: string;
  mapping?: string;
  language?: string[];
  graph?: string[];
}

export async function indexCommand(
  sources: string[],
  { language, graph, ...flags }: IndexFlags,
): Promise<void> {
  const kb = await withProgress((listeners) =>
    index(sources, { ...flags, ...listeners, languages: language, graphs: graph }),
  );
  tell(`Indexed ${describeFacts(kb)} in ${flags.out}.`);
}
