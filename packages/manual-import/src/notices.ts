import { addLinks, textOf, type Part, type ParagraphPart } from './part.js';

const WARNING_WORDS = 'warning|caution|danger|important|attention';
const NOTE_WORDS = 'note|tip|hint|notice|info';
/** Such as a warning sign or an exclamation mark. */
const SIGNS = String.raw`^[^\p{L}\p{N}"'“‘(•*+–—-]{0,6}`;

const LONE_LABEL = new RegExp(String.raw`${SIGNS}(${WARNING_WORDS}|${NOTE_WORDS})[\s:!.\]]*$`, 'iu');
const WARNING_WORD = new RegExp(`^(?:${WARNING_WORDS})$`, 'i');
const labelled = (words: string): RegExp[] => [
  new RegExp(String.raw`${SIGNS}(?:${words})(?: note| notice)?\s?(?:[:!.\]–—]|- )`, 'iu'),
  new RegExp(String.raw`${SIGNS}(?:${words.toUpperCase()})\s+(?!\p{Ll})`, 'u'),
];
const WARNING_SIGN = /^(?:⚠|[△▲] ?!|! ?[△▲])./;
const WARNING_STARTS = labelled(WARNING_WORDS);
const NOTE_STARTS = labelled(NOTE_WORDS);

export const isWarningWord = (word: string): boolean => WARNING_WORD.test(word);
export const isLoneLabel = (text: string): boolean => LONE_LABEL.test(text);
export const startsWarning = (text: string): boolean =>
  WARNING_SIGN.test(text) || (!/^\p{Ll}+\./u.test(text) && WARNING_STARTS.some((start) => start.test(text)));
const startsNote = (text: string): boolean => NOTE_STARTS.some((start) => start.test(text));

/** Whether text opens with a label such as "Note:" or "CAUTION". */
export const startsNotice = (text: string): boolean =>
  isLoneLabel(text) || startsWarning(text) || startsNote(text);

export const isNote = (part: Part): boolean => part.kind === 'paragraph' && startsNote(part.text);

/** Joins a label that stands alone to the text that it labels. */
export function joinLabels(parts: Part[]): Part[] {
  const joined: Part[] = [];
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    const next = parts.at(at + 1);
    const label = 'text' in part && part.kind !== 'code' ? LONE_LABEL.exec(part.text)?.[1] : undefined;
    const takesList = next?.kind === 'list' && !next.ordered;
    if (!label || !(next?.kind === 'paragraph' || takesList)) {
      joined.push(part);
      continue;
    }
    // A warning sign's alt text may stand before the same word in print.
    if (next.kind === 'paragraph' && startsNotice(next.text) && part.kind === 'figure') continue;
    const { page, indent } = part as ParagraphPart;
    const text = `${label}:${takesList ? '\n' : ' '}${textOf(next)}`;
    joined.push({ kind: 'paragraph', text, page, indent, links: next.links });
    at++;
  }
  return joined;
}

/** Turns labelled paragraphs into warnings. One that ends in a colon takes the bullets that it introduces. */
export function markWarnings(parts: Part[]): Part[] {
  const marked: Part[] = [];
  for (const part of parts) {
    const last = marked.at(-1);
    if (part.kind === 'paragraph' && startsWarning(part.text)) {
      marked.push({ kind: 'warning', text: part.text, page: part.page, links: part.links });
    } else if (part.kind === 'list' && !part.ordered && last?.kind === 'warning' && last.text.endsWith(':')) {
      last.text += `\n${textOf(part)}`;
      addLinks(last, part.links);
    } else {
      marked.push(part);
    }
  }
  return marked;
}
