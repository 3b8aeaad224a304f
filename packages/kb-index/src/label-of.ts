const NAMESPACE = /^(?:[a-z][a-z\d+.-]*:\/\/.*[/#]|[a-z][a-z\d+.-]*:(?:\S*[/#:])?(?=\S+$))(?=[^/#])/i;
const CAMEL_HUMP = /(?<=[\p{Ll}\d])(?=\p{Lu}\p{Ll})|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu;
const WORD = /[\p{L}\p{N}\p{M}]+(?:[+#]+(?![\p{L}\p{N}]))?/gu;

function unescape(escapes: string): string {
  const bytes = Uint8Array.from(escapes.slice(1).split('%'), (digits) => parseInt(digits, 16));
  return new TextDecoder().decode(bytes);
}

/** An id, or an IRI's local name, as plain lower-case words: `dbo:birthPlace` gives "birth place". */
export function labelOf(id: string): string {
  const spaced = id
    .replace(NAMESPACE, '')
    .replace(/(?:%[\da-f]{2})+/gi, unescape)
    .replace(CAMEL_HUMP, ' ');
  return spaced.toLowerCase().match(WORD)?.join(' ') ?? id;
}
