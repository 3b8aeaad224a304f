/** How far a long job has come. */
export interface Progress {
  /** What is being done, in words for a person: "Training". */
  stage: string;
  done: number;
  /** Absent when the size of the job is not known. */
  total?: number;
  /** A few words on how it is going: "epoch 2, valid accuracy 85.1%". */
  detail?: string;
}
