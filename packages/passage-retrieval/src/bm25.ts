import { distance } from 'fastest-levenshtein';
import { termsOf, weighTerms } from './terms.js';
import { topMatches, type Match } from './top.js';

/** Terms and how much each counts. */
export type Query = ReadonlyMap<string, number>;

export interface Postings {
  terms: string[];
  /** Term `t` has the postings from `starts[t]` up to `starts[t + 1]`. */
  starts: Uint32Array;
  texts: Uint32Array;
  counts: Uint32Array;
  /** How many terms each text has. */
  lengths: Uint32Array;
}

const K1 = 1.2;
const B = 0.75;
const SHORTEST_MISSPELT = 5;

/** Okapi BM25 over stemmed words, with Lucene's weights. */
export class Bm25 {
  private readonly numbers: Map<string, number>;
  private readonly damping: Float32Array;

  constructor(readonly postings: Postings) {
    const { terms, lengths } = postings;
    const mean = lengths.reduce((sum, length) => sum + length, 0) / lengths.length || 1;
    this.numbers = new Map(terms.map((term, number) => [term, number]));
    this.damping = Float32Array.from(lengths, (length) => K1 * (1 - B + (B * length) / mean));
  }

  static from(texts: readonly string[]): Bm25 {
    // For each term, pairs of text and count.
    const lists = new Map<string, number[]>();
    const lengths = Uint32Array.from(texts, (text, position) => {
      const terms = termsOf(text);
      for (const term of terms) {
        const list = lists.get(term);
        if (!list) lists.set(term, [position, 1]);
        else if (list[list.length - 2] === position) list[list.length - 1]++;
        else list.push(position, 1);
      }
      return terms.length;
    });
    const starts = new Uint32Array(lists.size + 1);
    [...lists.values()].forEach((list, term) => (starts[term + 1] = starts[term] + list.length / 2));
    const postings = {
      texts: new Uint32Array(starts[lists.size]),
      counts: new Uint32Array(starts[lists.size]),
    };
    let posting = 0;
    for (const list of lists.values()) {
      for (let at = 0; at < list.length; at += 2, posting++) {
        postings.texts[posting] = list[at];
        postings.counts[posting] = list[at + 1];
      }
    }
    return new Bm25({ terms: [...lists.keys()], starts, ...postings, lengths });
  }

  /** How many texts have a term. */
  frequency(term: string): number {
    const number = this.numbers.get(term);
    return number === undefined ? 0 : this.postings.starts[number + 1] - this.postings.starts[number];
  }

  /** Inverse document frequency. */
  rarity(term: string): number {
    const frequency = this.frequency(term);
    return Math.log(1 + (this.damping.length - frequency + 0.5) / (frequency + 0.5));
  }

  /** A question's terms. One that no text has gives way to the commonest that extends it or is one letter away. */
  queryOf(question: string): Query {
    return new Map([...weighTerms(question)].map(([term, weight]) => [this.respell(term), weight]));
  }

  scores(query: Query): Float32Array {
    const { starts, texts, counts } = this.postings;
    const scores = new Float32Array(this.damping.length);
    for (const [term, weight] of query) {
      const number = this.numbers.get(term);
      if (number === undefined) continue;
      const gain = weight * this.rarity(term) * (K1 + 1);
      for (let at = starts[number]; at < starts[number + 1]; at++) {
        scores[texts[at]] += (gain * counts[at]) / (counts[at] + this.damping[texts[at]]);
      }
    }
    return scores;
  }

  /** The texts that share a term with the question, best first. */
  search(question: string, limit = 10): Match[] {
    return topMatches(this.scores(this.queryOf(question)), limit, 0);
  }

  private respell(term: string): string {
    if (this.numbers.has(term) || term.length < SHORTEST_MISSPELT || /\d/.test(term)) return term;
    // To recalibrate is to calibrate.
    if (term.startsWith('re') && this.numbers.has(term.slice(2)) && term.length > SHORTEST_MISSPELT + 1)
      return term.slice(2);
    const isNear = (other: string) =>
      other.startsWith(term) || (Math.abs(other.length - term.length) <= 1 && distance(other, term) === 1);
    const near = this.postings.terms.filter((other) => other[0] === term[0] && isNear(other));
    return near.reduce((best, other) => (this.frequency(other) > this.frequency(best) ? other : best), term);
  }
}
