import { isCaption } from './captions.js';
import { endsSentence, startsInLowerCase } from './clean-text.js';
import { hasLeader } from './contents.js';
import { listMarker } from './list-marker.js';
import { isLoneLabel, startsNotice } from './notices.js';
import type { Line } from './pdf-lines.js';

/** How a document sets its running text. */
export interface Typography {
  size: number;
  bold: boolean;
  fixedWidth: boolean;
  /** From one baseline to the next, in ems. */
  leading: number;
  join: (before: string, after: string) => string;
}

export const differInSize = (a: number, b: number): boolean => Math.abs(a - b) > 0.12 * Math.max(a, b);

/** Whether the first word of a line would have fitted at the end of the one before. */
export function hadRoom(before: Line, line: Line, right: number): boolean {
  const letterWidth = (line.right - line.left) / line.text.length;
  return right - before.right > (line.text.split(' ', 1)[0].length + 3) * letterWidth;
}

/** Whether a line starts a new paragraph. `right` is the edge at which the lines wrap. */
function startsParagraph(paragraph: Line[], line: Line, right: number, body: Typography): boolean {
  const [first, before] = [paragraph[0], paragraph.at(-1)!];
  const size = Math.max(line.size, before.size);
  const gap = (line.bottom - before.bottom) / size;
  const short = hadRoom(before, line, right);
  const marker = listMarker(line.text);
  const closed = short || endsSentence(before.text);
  const isCode = (some: Line) => some.fixedWidth && !body.fixedWidth;
  if (line.tag && before.tag && line.tag !== before.tag) return true;
  if (isCode(line) && paragraph.every(isCode)) return gap > 2.5 * body.leading;
  if (gap > Math.max(body.leading + 0.22, 1.35) || hasLeader(before.text) || isLoneLabel(before.text))
    return true;
  if (marker && (closed || listMarker(first.text) || /^[^-–—(\w]/.test(line.text))) return true;
  if (closed && (startsNotice(line.text) || isCaption(line.text) || isCode(line) !== isCode(before)))
    return true;
  if (line.tag && line.tag === before.tag)
    return short && !startsInLowerCase(line.text) && line.tag.role[0] !== 'H';
  if (!before.fixedWidth && !line.fixedWidth && differInSize(line.size, before.size)) return true;
  if (startsInLowerCase(line.text) && !(short && endsSentence(before.text))) return false;
  if (line.bold !== before.bold && (closed || paragraph.length === 1)) return true;
  // Large headings wrap early.
  if (line.size > 1.15 * body.size) return /^\d/.test(line.text) && short;
  const shift = (line.left - before.left) / size;
  const hangs = paragraph.length === 1 && listMarker(first.text);
  if (closed && !hangs && (shift > 0.6 || (shift < -0.6 && paragraph.length > 1))) return true;
  return short;
}

/** Divides the lines of a cell or a column into paragraphs. */
export function toParagraphs(lines: Line[], right: number, body: Typography): Line[][] {
  const paragraphs: Line[][] = [];
  for (const line of lines) {
    const paragraph = paragraphs.at(-1);
    if (paragraph && !startsParagraph(paragraph, line, right, body)) paragraph.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}
