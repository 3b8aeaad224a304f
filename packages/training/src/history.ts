export interface EpochRecord {
  /** Counted from 1. */
  epoch: number;
  /** The mean loss of an example. */
  loss: number;
  /** What `validate` gave. */
  score?: number;
}

/** Epochs with no score all tie, so without validation the last is the best. */
const scoreOf = ({ score }: EpochRecord): number =>
  score === undefined || Number.isNaN(score) ? -Infinity : score;

function topEpochs(history: readonly EpochRecord[]): EpochRecord[] {
  const top = history.reduce((best, record) => Math.max(best, scoreOf(record)), -Infinity);
  return history.filter((record) => scoreOf(record) === top);
}

/** The epoch with the highest score, and the later on a tie, as it has had more training. 0 before any. */
export const bestEpoch = (history: readonly EpochRecord[]): number => topEpochs(history).at(-1)?.epoch ?? 0;

/** How many epochs have passed since the score last rose. A tie is no rise. */
export const epochsWithoutGain = (history: readonly EpochRecord[]): number =>
  history.length - (topEpochs(history).at(0)?.epoch ?? 0);
