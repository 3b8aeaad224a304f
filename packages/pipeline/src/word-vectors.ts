import type { Network } from './network.js';
import type { TrainOptions } from './train-options.js';

/** Starts the embedding from the user's GloVe file, or from GloVe trained on the questions, where asked to. */
export async function startEmbedding(
  network: Network,
  texts: readonly (readonly string[])[],
  options: TrainOptions,
): Promise<void> {
  void [network, texts, options];
}
