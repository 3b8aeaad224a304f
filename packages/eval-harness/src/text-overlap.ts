/** Scripts that put no spaces between words are compared letter by letter. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const ROUGE_TOKEN = new RegExp(String.raw`${UNSPACED}\p{M}*|(?:(?!${UNSPACED})[\p{L}\p{Nd}]\p{M}*)+`, 'gu');

const ASCII_PUNCTUATION = /[!-/:-@[-`{-~]/g;
const ARTICLE = /(?<![\p{L}\p{N}])(?:a|an|the)(?![\p{L}\p{N}])/gu;

const rougeTokens = (text: string): string[] => text.normalize().toLowerCase().match(ROUGE_TOKEN) ?? [];

const squadTokens = (text: string): string[] =>
  text.toLowerCase().replace(ASCII_PUNCTUATION, '').replace(ARTICLE, ' ').match(/\S+/g) ?? [];

/** The harmonic mean of precision and recall. */
const f1 = (shared: number, own: string[], other: string[]): number =>
  shared === 0 ? 0 : (2 * shared) / (own.length + other.length);

function longestCommonSubsequence(own: string[], other: string[]): number {
  const lengths = new Int32Array(other.length + 1);
  for (const token of own) {
    for (let at = 0, diagonal = 0; at < other.length; at++) {
      const above = lengths[at + 1];
      lengths[at + 1] = token === other[at] ? diagonal + 1 : Math.max(above, lengths[at]);
      diagonal = above;
    }
  }
  return lengths[other.length];
}

/** ROUGE-L F1 without stemming. Python's rouge-score gives the same on English, but drops all other letters. */
export function rougeL(text: string, reference: string): number {
  const [own, other] = [rougeTokens(text), rougeTokens(reference)];
  return f1(longestCommonSubsequence(own, other), own, other);
}

/** SQuAD's F1 over words in any order, without case, punctuation or articles. Two empty texts score 1. */
export function tokenF1(text: string, reference: string): number {
  const [own, other] = [squadTokens(text), squadTokens(reference)];
  if (own.length + other.length === 0) return 1;
  const unmatched = new Map<string, number>();
  for (const token of other) unmatched.set(token, (unmatched.get(token) ?? 0) + 1);
  let shared = 0;
  for (const token of own) {
    const left = unmatched.get(token) ?? 0;
    if (left > 0) shared++;
    unmatched.set(token, left - 1);
  }
  return f1(shared, own, other);
}

/** SQuAD's exact match: 1 if the texts are the same but for case, punctuation and articles, and otherwise 0. */
export const exactMatch = (text: string, reference: string): number =>
  Number(squadTokens(text).join(' ') === squadTokens(reference).join(' '));
