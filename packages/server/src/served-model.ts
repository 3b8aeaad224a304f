import type { Answerer, AskOptions, ManualAnswerer, Overview } from '@kbqa/answerer';
import { InputError, type Awaitable, type Value } from '@kbqa/kb-index';

/** Any `Answerer` can be served. Each of the other methods that it has adds to what the server offers. */
export interface ServedModel extends Answerer {
  suggestNames?(text: string, limit: number): Awaitable<Value[]>;
  overview?(options: Pick<AskOptions, 'maxError'>): Awaitable<Overview>;
}

export const isManual = (model: ServedModel | ManualAnswerer): model is ManualAnswerer =>
  'kind' in model && model.kind === 'manual';

/** An answerer that cannot certify might ignore the rate, and its answers would be trusted all the same. */
export function checkCertified(model: Pick<Answerer, 'thresholdFor'>, maxError: number | undefined): void {
  if (maxError === undefined) return;
  if (!model.thresholdFor) throw new InputError('This model certifies no error rates. Leave out maxError.');
  model.thresholdFor(maxError);
}
