import { adapt, type AdaptOptions } from './adapt.js';
import { duration, withProgress } from './progress-display.js';
import { counted } from './summaries.js';
import { tell } from './terminal.js';

export type AdaptFlags = Omit<AdaptOptions, 'coCondenser'> & { cocondenser: boolean };

export async function adaptCommand(folder: string, { cocondenser, ...flags }: AdaptFlags): Promise<void> {
  // The flag is true unless --no-cocondenser is given, and must not overrule the default for two encoders.
  const coCondenser = cocondenser ? undefined : false;
  const report = await withProgress((listeners) => adapt(folder, { ...flags, ...listeners, coCondenser }));
  const { kept, before, after, heldOut, labelled, spent } = report;
  const change = (search: 'dense' | 'fused') => `${before[search].toFixed(3)} to ${after[search].toFixed(3)}`;
  tell(
    `On ${counted(heldOut, `held-out ${labelled ? 'labelled' : 'generated'} question`)}, the mean reciprocal rank ` +
      `went from ${change('dense')} for the encoder alone, and from ${change('fused')} with BM25.`,
    ...(spent > 0
      ? [`${counted(spent, 'labelled question')} served for tuning, and can no longer certify an error rate.`]
      : []),
    kept
      ? `Saved the tuned encoders in ${folder}, after ${duration(performance.now())}.`
      : `That is no better, so ${folder} is unchanged.`,
  );
}
