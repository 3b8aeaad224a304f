const IRI = /^(?:[a-z][a-z\d+.-]*:\/\/|urn:)/i;

/** A predicate's word tokens, then a phrase token for each part of its id (equation 8). */
export function predicateTokens(id: string, words: readonly string[]): string[] {
  const parts = (separator: RegExp) => id.split(separator).filter((part) => part !== '');
  const phrases = IRI.test(id) ? parts(/[/#:]/).slice(-1) : parts(/[/.]/);
  // No word holds a space, so no word looks like this.
  return [...words, ...phrases.map((phrase) => `<phrase ${phrase}>`)];
}
