const WORD = /\p{L}+(?:-\p{L}+)*/gu;
/** A typesetter may break a name from code anywhere, since a hyphen would look like part of it. */
const CODE_NAME = /[\\_]\p{L}+/gu;

/**
 * Gives a function that joins two lines of a document. A hyphen at the break is kept or dropped by how
 * the rest of the document spells the word.
 */
export function hyphenJoiner(wholeText: () => string): (before: string, after: string) => string {
  let known: Set<string> | undefined;
  let codeNames: Set<string> | undefined;
  let tail = { of: '', text: '' };
  const join = (before: string, end: string, after: string): string => {
    if (end.endsWith('\u00AD')) return before.slice(0, -1) + after;
    if (/[^\s][–—]$|\/\/\S*[/_-]$/.test(end)) return before + after;
    const name = /[\\_]\p{L}+$/u.exec(end)?.[0].concat(/^\p{L}+/u.exec(after)?.[0] ?? ' ');
    if (name && (codeNames ??= new Set(wholeText().match(CODE_NAME))).has(name)) return before + after;
    if (!/[\p{L}\p{N}][-‐]$/u.test(end) || /^(?:and|or|to)\b/.test(after)) return `${before} ${after}`;
    const head = /\p{L}+(?=.$)/u.exec(end)?.[0].toLowerCase();
    const rest = /^\p{L}+/u.exec(after)?.[0];
    if (!head || !rest) return before + after;
    // The halves of broken words are no words themselves.
    known ??= new Set(
      wholeText()
        .replace(/\p{L}{1,40}[-‐]\s*\n\s*\p{L}+/gu, ' ')
        .toLowerCase()
        .match(WORD),
    );
    const foot = rest.toLowerCase();
    const isCompound =
      known.has(`${head}-${foot}`) ||
      (!known.has(head + foot) &&
        (rest !== foot || (head.length > 2 && foot.length > 2 && known.has(head) && known.has(foot))));
    return isCompound ? before + after : before.slice(0, -1) + after;
  };
  return (before, after) => {
    // Looking into a long joined string would copy it at every line.
    const joined = join(before, (before === tail.of ? tail.text : before).slice(-60), after);
    tail = { of: joined, text: after };
    return joined;
  };
}
