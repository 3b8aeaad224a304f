import type { Block } from './document.js';
import type { Part } from './part.js';

const CONTENTS_LABEL =
  /^(?:(?:table|list) of (?:contents?|figures|tables)|contents?|topics|in this (?:section|chapter|article|guide)|on this page):?$/i;
const LEADER = /(?:[.·…_] ?){4}\s*(?:\d{1,4}|[ivxlc]{1,6})$/i;
const PAGE_NUMBER = /\D\s(?:\d{1,4}|[ivx]{1,5})$/;

const isContentsLabel = (text: string): boolean => CONTENTS_LABEL.test(text);

/** Whether a line ends in a row of dots and a page number. */
export const hasLeader = (text: string): boolean => LEADER.test(text.slice(-24));

function entriesOf(part: Part): string[] {
  if (part.kind === 'paragraph') return [part.text];
  if (part.kind === 'list') return part.items.flatMap((item) => item.split('\n'));
  return part.kind === 'table' ? part.rows.map((row) => row.join(' ').trim()) : [];
}

function mostly(part: Part, test: (entry: string) => boolean): boolean {
  const entries = entriesOf(part);
  return entries.length > 0 && entries.filter(test).length >= 0.7 * entries.length;
}

const onlyLinks = (part: Part): boolean => 'onlyLinks' in part && part.onlyLinks === true;

const hasPages = (part: Part): boolean =>
  mostly(part, (entry) => entry.length < 150 && PAGE_NUMBER.test(entry));

/** "Contents" may also head what is in the box, but page numbers rise where quantities do not. */
function rises(part: Part): boolean {
  const numbers = entriesOf(part).map((entry) => Number(/\d+$/.exec(entry.slice(-4))?.[0] ?? 0));
  const ordered = numbers.every((number, at) => at === 0 || number >= numbers[at - 1]);
  return numbers.length === 1 || (ordered && new Set(numbers).size > 2);
}

const isUnlabelledContents = (part: Part): boolean =>
  mostly(part, hasLeader) ||
  (part.kind === 'list' &&
    onlyLinks(part) &&
    (part.links?.filter((link) => link.startsWith('#')).length ?? 0) >= 5);

/** Drops tables of contents, which repeat the words of every heading and answer nothing. */
export function dropContents(parts: Part[]): Part[] {
  const kept: Part[] = [];
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    if ((part.kind === 'heading' || part.kind === 'paragraph') && isContentsLabel(part.text)) {
      let end = at + 1;
      const isPacking = (next: Part) => !/ of /i.test(part.text) && !(next as Block).links && !rises(next);
      const belongs = (next: Part) =>
        next.kind === 'anchor' ||
        isUnlabelledContents(next) ||
        onlyLinks(next) ||
        (hasPages(next) && !isPacking(next));
      while (end < parts.length && belongs(parts[end])) end++;
      while (parts[end - 1].kind === 'anchor') end--;
      if (end > at + 1 || / of /i.test(part.text)) {
        at = end - 1;
        continue;
      }
    }
    if (!isUnlabelledContents(part)) kept.push(part);
  }
  return kept;
}
