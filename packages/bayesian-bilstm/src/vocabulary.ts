export const PADDING = '<pad>';
export const UNKNOWN = '<unk>';
/** Stands for the mention in a context. */
export const FLAG = '<flag>';

const RESERVED = [PADDING, UNKNOWN, FLAG];
const UNKNOWN_ID = RESERVED.indexOf(UNKNOWN);
const VERSION = 1;

export interface SavedVocabulary {
  version: number;
  tokens: readonly string[];
}

export interface CountOptions {
  /** Rarer tokens are left out. */
  minCount: number;
  /** Tokens to keep however rare they are. */
  always?: Iterable<string>;
}

/** Numbers tokens. `PADDING`, `UNKNOWN` and `FLAG` are always 0, 1 and 2, and the rest follow in order. */
export class Vocabulary {
  readonly tokens: readonly string[];
  private readonly idOf = new Map<string, number>();

  constructor(tokens: readonly string[]) {
    for (const token of RESERVED.concat(tokens))
      if (!this.idOf.has(token)) this.idOf.set(token, this.idOf.size);
    this.tokens = [...this.idOf.keys()];
  }

  /** The tokens of some sequences, the most frequent first. */
  static count(sequences: Iterable<readonly string[]>, { minCount, always = [] }: CountOptions): Vocabulary {
    const counts = new Map<string, number>();
    for (const sequence of sequences)
      for (const token of sequence) counts.set(token, (counts.get(token) ?? 0) + 1);
    const frequent = [...counts].filter(([, count]) => count >= minCount).sort((a, b) => b[1] - a[1]);
    return new Vocabulary([...frequent.map(([token]) => token), ...always]);
  }

  static fromJSON(saved: unknown): Vocabulary {
    const { version, tokens } = (saved ?? {}) as Partial<SavedVocabulary>;
    if (
      version !== VERSION ||
      !Array.isArray(tokens) ||
      !tokens.every((token) => typeof token === 'string')
    ) {
      throw new Error(`This is not a saved vocabulary of version ${VERSION}. Save it again with toJSON().`);
    }
    return new Vocabulary(tokens);
  }

  get size(): number {
    return this.tokens.length;
  }

  has(token: string): boolean {
    return this.idOf.has(token);
  }

  /** The token's number, or that of `UNKNOWN`. */
  id(token: string): number {
    return this.idOf.get(token) ?? UNKNOWN_ID;
  }

  ids(tokens: readonly string[]): number[] {
    return tokens.map((token) => this.id(token));
  }

  toJSON(): SavedVocabulary {
    return { version: VERSION, tokens: this.tokens };
  }
}
