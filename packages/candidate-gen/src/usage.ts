import { pathKey, type Path } from '@kbqa/kb-index';
import { Counts, hashText, pairKey } from './counts.js';
import { keyOf, within, type Question, type Span } from './question.js';

/** What one training question shows about how words are used. */
export interface Sighting {
  question: Question;
  /** Every span that is a name. */
  names: readonly Span[];
  /** The span that names the subject. */
  mention: Span;
  path: Path;
  /** Its `bareWording`, if it has one. */
  bare?: string;
  /** Given for real labelled questions. Generated ones say nothing of how often people use a word for a path. */
  label?: { types: readonly string[] };
}

// What is counted. Each is mixed into its keys, so that one table holds all.
const WORD = 1;
const WORD_IN_MENTION = 2;
const NAME = 3;
const NAME_AS_MENTION = 4;
const CONTEXT_STEM = 5;
const MENTION_STEM = 6;
const STEPS_OF_STEM = 7;
const STEP = 8;
const PATH = 9;
const TYPE = 10;
const BEFORE_MENTION = 11;
const AFTER_MENTION = 12;
const BARE = 13;
const QUESTIONS = pairKey(14, 0);
const STEPS = pairKey(15, 0);

/** A word that training never saw is more likely part of a name than not. */
const UNSEEN_WORD_IN_NAME = 0.7;

/** A stem among the labelled questions, either around the mention or inside it. */
export interface StemUsage {
  key: number;
  /** The share of labelled questions that have it. */
  share: number;
  count: number;
}

/** The steps that words are counted against. The empty path, a description, has one of its own. */
export const countedSteps = (path: Path): Path => (path.length > 0 ? path : ['']);

export const stepKey = (step: string): number => pairKey(STEP, hashText(step));

/**
 * A word's placing: its stem, its side of the mention, and any "of" or "by" after it. That is what tells
 * "the parent of X" from "who is X the parent of", and "supplied by X" from "who supplied X".
 */
export function placingKey({ words, stems }: Question, position: number, mention: Span): number {
  const key = pairKey(position < mention.start ? BEFORE_MENTION : AFTER_MENTION, hashText(stems[position]));
  const next = words[position + 1];
  return next === 'of' || next === 'by' ? pairKey(key, hashText(next)) : key;
}

/** Candidates carry the inventory's own arrays, and one question may have hundreds. */
const pathHashes = new WeakMap<Path, number>();

function hashPath(path: Path): number {
  let hash = pathHashes.get(path);
  if (hash === undefined) pathHashes.set(path, (hash = hashText(pathKey(path))));
  return hash;
}

const bareKey = (bare: string, path: Path): number => pairKey(pairKey(BARE, hashText(bare)), hashPath(path));

/** Statistics of the training questions: which words are names, and which go with which step. */
export class Usage {
  constructor(private readonly counts = new Counts()) {}

  static fromBytes(bytes: Uint8Array): Usage {
    return new Usage(Counts.fromBytes(bytes));
  }

  toBytes(): Uint8Array {
    return this.counts.toBytes();
  }

  record({ question, names, mention, path, bare, label }: Sighting, amount: 1 | -1 = 1): void {
    const { counts } = this;
    question.words.forEach((word, position) => {
      const hash = hashText(word);
      counts.add(pairKey(WORD, hash), amount);
      if (within(position, mention)) counts.add(pairKey(WORD_IN_MENTION, hash), amount);
    });
    for (const name of names) {
      const hash = hashText(keyOf(question, name));
      counts.add(pairKey(NAME, hash), amount);
      if (name.start === mention.start && name.end === mention.end)
        counts.add(pairKey(NAME_AS_MENTION, hash), amount);
    }
    const steps = [...new Set(countedSteps(path))].map(stepKey);
    for (let position = 0; position < question.words.length; position++) {
      if (within(position, mention)) continue;
      const placing = placingKey(question, position, mention);
      for (const step of steps) counts.add(pairKey(placing, step), amount);
    }
    if (bare) counts.add(bareKey(bare, path), amount);
    if (!label) return;

    const firstOrLast = amount > 0 ? 1 : 0;

    counts.add(QUESTIONS, amount);
    counts.add(pairKey(PATH, hashPath(path)), amount);
    for (const step of steps) if (counts.add(step, amount) === firstOrLast) counts.add(STEPS, amount);
    for (const type of label.types) counts.add(pairKey(pairKey(TYPE, hashText(type)), steps[0]), amount);

    const stems = question.stems.map((stem, position) =>
      pairKey(within(position, mention) ? MENTION_STEM : CONTEXT_STEM, hashText(stem)),
    );
    for (const stem of new Set(stems)) {
      counts.add(stem, amount);
      for (const step of steps) {
        if (counts.add(pairKey(stem, step), amount) === firstOrLast)
          counts.add(pairKey(STEPS_OF_STEM, stem), amount);
      }
    }
  }

  /** Runs `read` as if a training question had never been seen, so that it looks like a new one. */
  without<Result>(sighting: Sighting | undefined, read: () => Result): Result {
    if (!sighting) return read();
    this.record(sighting, -1);
    try {
      return read();
    } finally {
      this.record(sighting, 1);
    }
  }

  /** The chance that a word is part of the subject's name. */
  nameLikelihood(word: string): number {
    const hash = hashText(word);
    const inMention = this.counts.get(pairKey(WORD_IN_MENTION, hash));
    // Counts that share a key can break the order of the two, and a chance must stay below 1.
    return (
      (inMention + UNSEEN_WORD_IN_NAME) / (Math.max(inMention, this.counts.get(pairKey(WORD, hash))) + 1)
    );
  }

  /** How often a name stood in a question, and how often it was the subject's mention. */
  timesNamed(key: string): { seen: number; meant: number } {
    const hash = hashText(key);
    const meant = this.counts.get(pairKey(NAME_AS_MENTION, hash));
    return { seen: Math.max(meant, this.counts.get(pairKey(NAME, hash))), meant };
  }

  stem(stem: string, place: 'context' | 'mention'): StemUsage {
    const key = pairKey(place === 'context' ? CONTEXT_STEM : MENTION_STEM, hashText(stem));
    const count = this.counts.get(key);
    return { key, count, share: (count + 0.5) / (this.counts.get(QUESTIONS) + 1) };
  }

  /** Whether a stem goes with so many steps that it tells none apart. This finds any language's function words. */
  isEverywhere({ key }: StemUsage): boolean {
    return this.counts.get(pairKey(STEPS_OF_STEM, key)) >= Math.max(4, 0.4 * this.counts.get(STEPS));
  }

  timesTogether({ key }: StemUsage, step: number): number {
    return this.counts.get(pairKey(key, step));
  }

  timesPlaced(placing: number, step: number): number {
    return this.counts.get(pairKey(placing, step));
  }

  timesBare(bare: string, path: Path): number {
    return this.counts.get(bareKey(bare, path));
  }

  timesOfStep(step: number): number {
    return this.counts.get(step);
  }

  timesOfType(type: string, step: number): number {
    return this.counts.get(pairKey(pairKey(TYPE, hashText(type)), step));
  }

  timesOfPath(path: Path): number {
    return this.counts.get(pairKey(PATH, hashPath(path)));
  }
}
