export interface SkippedFile {
  file: string;
  reason: string;
}

/** What was indexed. */
export interface ManualReport {
  documents: number;
  sections: number;
  passages: number;
  /** The passages that were new or changed. */
  embedded: number;
  skipped: SkippedFile[];
  labelled: number;
  /** Whether there were enough of them to fit the confidence. */
  calibrated: boolean;
}
