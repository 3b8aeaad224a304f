import type { Part } from './part.js';

const NUMBER = String.raw`\s*(?:[A-Z]?[-.]?\d+(?:[-.–]\d+)*[a-z]?|[IVXL]+)`;
// "Figure 2 shows" is prose, and "Figure 2 Rear panel" is a caption.
const AFTER_NUMBER = String.raw`(?:\s*[:–—]|\s*[.-](?!\d)|\s+\p{Lu}|$)`;
const FIGURE = new RegExp(
  String.raw`^(?:Fig(?:ure|\.)|FIG(?:URE|\.)|Illustration)${NUMBER}${AFTER_NUMBER}`,
  'u',
);
const TABLE = new RegExp(String.raw`^(?:Table|TABLE)${NUMBER}${AFTER_NUMBER}`, 'u');

export const isCaption = (text: string): boolean => FIGURE.test(text) || TABLE.test(text);

const FILE_NAME = /\.(?:png|jpe?g|gif|svg|webp|bmp|tiff?|[ew]mf|eps|pdf)\W{0,2}$/i;
const PLACEHOLDER =
  /^\W*(?:image|img|picture|photo|figure|graphic|screenshot|icon|logo|alt(?: text)?)?(?: not (?:found|available))?[\W\d_]*$/i;
/** What Word adds to the descriptions that it makes up. */
const MACHINE_NOTE = /(?:Description automatically generated|AI-generated content may be incorrect).*$/;

/** Alt text without what says nothing about the picture, such as its file's name. */
export function usefulAltText(alt: string): string {
  const text = alt.replace(MACHINE_NOTE, '').trim();
  return FILE_NAME.test(text) || (PLACEHOLDER.test(text) && !/[^\0-\x7F]/.test(text)) ? '' : text;
}

/** Gives numbered captions to the table or picture beside them. */
export function attachCaptions(parts: Part[]): Part[] {
  const attached: Part[] = [];
  parts.forEach((part, at) => {
    const previous = attached.findLast(
      (other, index) => other.kind !== 'anchor' || index < attached.length - 3,
    );
    if (part.kind === 'paragraph' && FIGURE.test(part.text)) {
      const picture = previous?.kind === 'figure' && !FIGURE.test(previous.text) ? previous : undefined;
      if (!picture) attached.push({ kind: 'figure', text: part.text, page: part.page, links: part.links });
      else picture.text = part.text.includes(picture.text) ? part.text : `${part.text}\n${picture.text}`;
      return;
    }
    if (part.kind === 'paragraph' && TABLE.test(part.text)) {
      const next = parts.slice(at + 1, at + 4).find((other) => other.kind !== 'anchor');
      const table = [previous, next].find((other) => other?.kind === 'table' && !other.caption);
      if (table?.kind === 'table') return void (table.caption = part.text);
    }
    // A short line in bold names the table below it.
    if (
      part.kind === 'table' &&
      previous?.kind === 'paragraph' &&
      previous.bold &&
      previous.text.length <= 100
    ) {
      part.caption ??= previous.text.replace(/:$/, '');
    }
    attached.push(part);
  });
  return attached;
}
