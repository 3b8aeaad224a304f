/** A matrix of trainable weights, in the kernels' memory. */
export interface Parameter {
  readonly name: string;
  readonly rows: number;
  readonly columns: number;
  readonly values: Float32Array;
  /** Backward passes add to it, and the optimiser clears it. */
  readonly gradient: Float32Array;
  /** On an embedding: the only rows whose gradient is not zero. */
  readonly touchedRows?: Set<number>;
  /** Goes up with each optimiser step, so that whatever was derived from `values` can be dropped. */
  version: number;
}
