import type { Retriever } from '@kbqa/passage-retrieval';

export interface Probe {
  question: string;
  /** Positions of sections. */
  sections: readonly number[];
}

/** Mean reciprocal ranks of the first right section, among the first ten. */
export interface RetrievalQuality {
  dense: number;
  /** With BM25, as a manual is searched. */
  fused: number;
}

export async function measure(
  retriever: Retriever,
  probes: readonly Probe[],
  signal?: AbortSignal,
): Promise<RetrievalQuality> {
  const quality = { dense: 0, fused: 0 };
  for (const { question, sections } of probes) {
    signal?.throwIfAborted();
    for (const [name, method] of [
      ['dense', 'dense'],
      ['fused', 'hybrid'],
    ] as const) {
      const rank = (await retriever.search(question, { method })).findIndex(({ position }) =>
        sections.includes(position),
      );
      if (rank >= 0) quality[name] += 1 / (rank + 1) / probes.length;
    }
  }
  return quality;
}

/** A few hundred questions cannot tell a smaller loss from chance. */
const CHANCE = 0.01;

/** A gain for the encoder alone is no use if the whole search loses by it. */
export const improves = (before: RetrievalQuality, after: RetrievalQuality): boolean =>
  after.dense > before.dense && after.fused >= before.fused - CHANCE;
