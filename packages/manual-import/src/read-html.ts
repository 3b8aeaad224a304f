import { isCaption } from './captions.js';
import { cleanText, couldBeHeading } from './clean-text.js';
import { htmlParts } from './html-parts.js';
import { attribute, childrenNamed, findElement, parseHtml, rawText, type Element } from './html-tree.js';
import { numberingDepth } from './list-marker.js';
import { startsNotice } from './notices.js';
import type { Part, Reading } from './part.js';

/** Where nothing but a title is marked as a heading, short lines in bold are the headings. */
function promoteBoldLines(parts: Part[]): Part[] {
  if (parts.filter((part) => part.kind === 'heading').length > 1) return parts;
  return parts.map((part) => {
    if (part.kind !== 'paragraph' || !part.bold || part.onlyLinks) return part;
    const { text } = part;
    if (!couldBeHeading(text) || startsNotice(text) || isCaption(text) || /^step\s*\d/i.test(text))
      return part;
    const level = numberingDepth(text) || (text === text.toUpperCase() ? 1 : 5);
    return { kind: 'heading', level: 6 + level, text: text.replace(/:$/, '') };
  });
}

export const readHtml = (html: string): Reading => readTree(parseHtml(html));

export function readTree(root: Element, { boldHeadings = true } = {}): Reading {
  const title = childrenNamed(root, 'head').flatMap((head) => childrenNamed(head, 'title'))[0];
  const main = findElement(
    root,
    (element) => element.tagName === 'main' || attribute(element, 'role') === 'main',
  );
  const parts = htmlParts((main ?? root).childNodes);
  return { title: title && cleanText(rawText(title)), parts: boldHeadings ? promoteBoldLines(parts) : parts };
}
