/** What one server takes. Past these it refuses at once. */
export const LIMITS = {
  bodyBytes: 1024 * 1024,
  questionCharacters: 10_000,
  batchQuestions: 1000,
  /** Questions accepted and not yet answered. It is the default of `maxWaiting`. */
  waitingQuestions: 4096,
  /** A manual takes a good part of a second over each question, so its batches and its queue are shorter. */
  manualBatchQuestions: 100,
  manualWaitingQuestions: 256,
  /** Corrections being checked or saved. */
  waitingCorrections: 256,
  /** Values on one page of a reading. A batch has pages of at most `batchPageValues`. */
  pageValues: 10_000,
  batchPageValues: 1000,
  names: 100,
  /** For a client to send its whole request. */
  requestSeconds: 30,
  /** For requests in flight to finish at shutdown. Container runtimes kill after ten. */
  shutdownSeconds: 8,
} as const;
