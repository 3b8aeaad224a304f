import type { IndexFlags } from './index-command.js';
import { manual, type ManualOptions } from './manual.js';
import { duration, withProgress } from './progress-display.js';
import { counted } from './summaries.js';
import { tell } from './terminal.js';

export type ManualFlags = IndexFlags & ManualOptions;

export async function manualCommand(
  paths: string[],
  { language, graph, ...flags }: ManualFlags,
): Promise<void> {
  const model = await withProgress((listeners) =>
    manual(paths, { ...flags, ...listeners, languages: language, graphs: graph }),
  );
  const { documents, sections, passages, embedded, skipped, labelled, calibrated } = model.report;
  await model.close();
  // A PDF is listed for each kind of page that it loses, though its other pages are read.
  const files = new Set(skipped.map(({ file }) => file)).size;
  tell(
    ...(files > 0 ? [`Skipped all or part of ${counted(files, 'file')}.`] : []),
    `Embedded ${embedded.toLocaleString('en')} of ${counted(passages, 'passage')}${embedded < passages ? ', and reused the rest' : ''}.`,
    ...(labelled > 0 ? [`Used ${counted(labelled, 'labelled question')}.`] : []),
    ...(calibrated
      ? []
      : ['The confidence is not calibrated. That takes 50 labelled questions (--questions).']),
    `Saved a model of ${counted(documents, 'document')} with ${counted(sections, 'section')} in ${flags.out}, after ${duration(performance.now())}.`,
  );
}
