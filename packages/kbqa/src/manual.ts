import type { ManualQuestion } from '@kbqa/answerer';
import { readManualQuestions } from '@kbqa/eval-harness/node';
import { InputError, type KbIndex } from '@kbqa/kb-index';
import { checkReplaceable } from './folder-kind.js';
import { ManualModel } from './manual-model.js';
import { manualQa, type Checkpoints } from './manual-peer.js';
import type { OpenOptions } from './model.js';
import { isEndpoint, loadSources, type SourceOptions, type Sources } from './sources.js';

/** `names`, `mapping`, `languages` and `graphs` say how `kb` is read. `onNote` also hears of each skipped file and question. */
export interface ManualOptions extends Checkpoints, SourceOptions, OpenOptions {
  /** A folder to save the model in. If it holds an earlier one, only what changed is embedded, and options that are not given stay as they were. */
  out?: string;
  /** Labelled questions or a file of them, for calibration and `maxError`. */
  questions?: string | readonly ManualQuestion[];
  /** Facts whose other names and related parts help the search: what `train` takes but an endpoint, or an index. `false` drops earlier ones. */
  kb?: Sources | KbIndex | false;
}

export async function manual(
  paths: string | readonly string[],
  options: ManualOptions = {},
): Promise<ManualModel> {
  const { out, questions, onNote } = options;
  const { indexManual } = await manualQa();
  if (out !== undefined) await checkReplaceable(out, true);
  const indexed = await indexManual([paths].flat(), {
    ...options,
    questions: typeof questions === 'string' ? await readManualQuestions(questions) : questions?.slice(),
    kb: await loadFacts(options),
    onMisfit: ({ question, relevant }) =>
      onNote?.(`Left out "${question}", since no section is named "${relevant[0]}".`),
    onSkipped: ({ file, reason }) => onNote?.(`Skipped ${file}: ${reason}`),
  });
  return new ManualModel(indexed, options);
}

async function loadFacts({ kb, ...options }: ManualOptions): Promise<KbIndex | false | undefined> {
  if (kb === false || (typeof kb === 'object' && 'predicates' in kb)) return kb;
  if (kb === undefined) {
    if ((options.names ?? options.mapping ?? options.languages ?? options.graphs) === undefined)
      return undefined;
    throw new InputError(
      'Names, a mapping, languages and graphs say how facts are read. Give those with --kb.',
    );
  }
  if ([kb].flat().some(isEndpoint)) {
    throw new InputError(
      'A model of manuals keeps its facts, so they cannot stay at an endpoint. Give their files.',
    );
  }
  return loadSources(kb, options);
}
