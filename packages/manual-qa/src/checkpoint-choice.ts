import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ModelFiles } from '@kbqa/answerer';
import type { CheckpointSource } from '@kbqa/checkpoints';
import { readJson, writeJson } from './stored-json.js';

/** Each is a name on Hugging Face, or a folder. `false` leaves it out. */
export interface CheckpointChoice {
  /** An encoder that is given as files is stored with the manual. */
  encoder: CheckpointSource;
  passageEncoder?: CheckpointSource;
  reranker: string | false;
  reader: string | false;
  generator: string | false;
  /** A TAPAS checkpoint, for questions about tables. */
  tableModel?: string | false;
  /** Whether the reranker runs as K-BERT, with the knowledge base's facts. */
  kBert?: boolean;
  /** The labelled questions that the encoders were tuned on, and which therefore cannot certify them. */
  tunedOn?: readonly string[];
}

export const DEFAULT_CHECKPOINTS = {
  encoder: 'intfloat/e5-small-v2',
  reranker: 'cross-encoder/ms-marco-MiniLM-L6-v2',
  reader: 'distilbert/distilbert-base-cased-distilled-squad',
  generator: 'google/flan-t5-base',
} satisfies CheckpointChoice;

const FILE = 'checkpoints.json';
const ENCODERS = ['encoder', 'passageEncoder'] as const;

/** The manual keeps a folder's path, and may be opened from another working folder. */
const locate = <Source>(source: Source): Source | string =>
  typeof source === 'string' && existsSync(source) ? resolve(source) : source;

/** What is not given stays as it was in the earlier manual, or else is the default. */
export function choose(
  given: Partial<CheckpointChoice>,
  earlier: CheckpointChoice = DEFAULT_CHECKPOINTS,
): CheckpointChoice {
  // Two encoders only make sense as the pair that they were trained as.
  const encoders = given.encoder || given.passageEncoder ? given : earlier;
  return {
    encoder: locate(encoders.encoder ?? DEFAULT_CHECKPOINTS.encoder),
    passageEncoder: locate(encoders.passageEncoder),
    reranker: locate(given.reranker ?? earlier.reranker),
    reader: locate(given.reader ?? earlier.reader),
    generator: locate(given.generator ?? earlier.generator),
    tableModel: locate(given.tableModel ?? earlier.tableModel),
    kBert: given.kBert ?? earlier.kBert,
    tunedOn: encoders.tunedOn,
  };
}

/** Stands for an encoder's files: the name in the folder of each of its paths. */
type StoredFiles = Record<string, string>;
type Stored = Omit<CheckpointChoice, (typeof ENCODERS)[number]> &
  Partial<Record<(typeof ENCODERS)[number], string | StoredFiles>>;

const mapValues = <From, To>(
  record: Record<string, From>,
  change: (value: From, key: string) => To,
): Record<string, To> =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

export function packChoice(choice: CheckpointChoice): ModelFiles {
  const files: ModelFiles = {};
  const [encoder, passageEncoder] = ENCODERS.map((role) => {
    const source = choice[role];
    if (typeof source !== 'object') return source;
    return mapValues(source, (bytes, path) => {
      const name = `${role}.${path.replace(/[^\w.-]/g, '-')}`;
      files[name] = bytes;
      return name;
    });
  });
  return { ...files, ...writeJson(FILE, { ...choice, encoder, passageEncoder } satisfies Stored) };
}

export function unpackChoice(files: ModelFiles): CheckpointChoice {
  const stored = readJson<Stored>(files, FILE);
  const [encoder, passageEncoder] = ENCODERS.map((role) => {
    const source = stored[role];
    return typeof source === 'object' ? mapValues(source, (name) => files[name]) : source;
  });
  return { ...stored, encoder: encoder!, passageEncoder };
}
