import type { EpochRecord } from './history.js';
import { readMetadata } from './safetensors.js';
import { packWeights, unpackWeights, type Weights } from './weights.js';

export type Awaitable<T> = T | Promise<T>;

/** Somewhere to keep the latest checkpoint. */
export interface CheckpointStore {
  /** Gives nothing when there is no checkpoint. */
  load(): Awaitable<Uint8Array | null | undefined>;
  save(bytes: Uint8Array): Awaitable<void>;
  /** `fit` never calls this: its caller does, once the trained model is safely stored. */
  clear(): Awaitable<void>;
  /** Told when a run takes up the checkpoint, with the number of epochs already done. */
  onResume?(epochs: number): void;
}

const FORMAT_VERSION = '1';
const DIGEST_BYTES = 32;

const digestOf = async (bytes: Uint8Array): Promise<Uint8Array> =>
  new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));

/** A checkpoint is a safetensors file, followed by its SHA-256. */
export async function encodeCheckpoint(
  fingerprint: string,
  history: readonly EpochRecord[],
  state: readonly Weights[],
): Promise<Uint8Array> {
  // JSON has no NaN or Infinity, and a score may be either.
  const epochs = history.map(({ loss, score }) => [String(loss), score?.toString()]);
  const body = packWeights(state, { version: FORMAT_VERSION, fingerprint, epochs: JSON.stringify(epochs) });
  const bytes = new Uint8Array(body.length + DIGEST_BYTES);
  bytes.set(body);
  bytes.set(await digestOf(body), body.length);
  return bytes;
}

/** Fills `state` and gives the epochs done. A damaged checkpoint, or another run's, changes nothing. */
export async function restoreCheckpoint(
  bytes: Uint8Array,
  fingerprint: string,
  state: readonly Weights[],
): Promise<EpochRecord[]> {
  const body = bytes.subarray(0, -DIGEST_BYTES);
  if ((await digestOf(body)).join() !== bytes.subarray(-DIGEST_BYTES).join()) return [];
  const metadata = readMetadata(body);
  if (metadata.version !== FORMAT_VERSION || metadata.fingerprint !== fingerprint) return [];
  unpackWeights(body, state);
  return (JSON.parse(metadata.epochs) as [string, string | null][]).map(([loss, score], position) => ({
    epoch: position + 1,
    loss: Number(loss),
    ...(score !== null && { score: Number(score) }),
  }));
}
