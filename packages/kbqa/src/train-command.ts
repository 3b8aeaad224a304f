import type { IndexFlags } from './index-command.js';
import { duration, withProgress } from './progress-display.js';
import { describeFacts, describeTraining } from './summaries.js';
import { tell } from './terminal.js';
import { train, type TrainOptions } from './train.js';

export type TrainFlags = IndexFlags & TrainOptions;

export async function trainCommand(
  sources: string[],
  { language, graph, ...flags }: TrainFlags,
): Promise<void> {
  // The flag is true unless --no-lexicon is given, and must not overrule a preset that has no lexicon.
  const lexicon = flags.lexicon ? undefined : false;
  const model = await withProgress((listeners) =>
    train(sources, { ...flags, ...listeners, lexicon, languages: language, graphs: graph }),
  );
  tell(
    ...describeTraining(model.report),
    `Saved a model of ${describeFacts(model.kb)} in ${flags.out}, after ${duration(performance.now())}.`,
  );
  model.close();
}
