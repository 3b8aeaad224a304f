import { isCaption } from './captions.js';
import { couldBeHeading } from './clean-text.js';
import { hasLeader } from './contents.js';
import { listMarker, numberingDepth } from './list-marker.js';
import { isLoneLabel, startsNotice } from './notices.js';
import { isText, type Area, type TextArea } from './pdf-layout.js';
import { usualSize } from './pdf-lines.js';
import type { Typography } from './pdf-paragraphs.js';

export interface Bookmark {
  title: string;
  level: number;
  page: number;
}

export interface FoundHeading {
  level: number;
  /** How much of the area's text it takes. The rest is the paragraph that it runs into. */
  length: number;
}

const NUMBER =
  /^(?:(?:chapter|appendix|part|section) \w+[.:]?|(?:[IVX]+|[A-Z])-[A-Z]\d*|\d+(?:\.\d+)*[.)]?|(?:[IVX]+|[A-Z])[.)])\s+/i;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** How much of the text spells the title, whatever their numbers, capitals and punctuation. */
function matchTitle(text: string, title: string): number {
  const wanted = lettersOf(title.replace(NUMBER, ''));
  const start = NUMBER.exec(text)?.[0].length ?? 0;
  if (!wanted) return 0;
  if (lettersOf(text.slice(start)) === wanted || lettersOf(text) === lettersOf(title)) return text.length;
  const stop = text.slice(start).search(/[:.—] ?\p{Lu}|: /u);
  return stop > 0 && lettersOf(text.slice(start, start + stop)) === wanted ? start + stop + 1 : 0;
}

/** Higher for type that stands out more. */
const prominence = ({ lines, text }: TextArea): number =>
  usualSize(lines) + (lines[0].bold ? 0.2 : 0) + (text === text.toUpperCase() ? 0.1 : 0);

function looksLikeHeading(area: TextArea, next: TextArea | undefined, body: Typography): boolean {
  const { text, lines } = area;
  if (lines.length > 3 || !couldBeHeading(text) || hasLeader(text) || isCaption(text)) return false;
  if (isLoneLabel(text) || listMarker(text)?.style === 'bullet' || lines[0].pieces.length > 2) return false;
  // A number that is set apart is the page of an entry in the contents.
  if (lines[0].pieces.length > 1 && /^\d+$/.test(lines[0].pieces[1].text)) return false;
  const size = usualSize(lines);
  if (size > 1.12 * body.size) return true;
  if (size < 0.92 * body.size || lines.length > 1 || startsNotice(text)) return false;
  // A long line with a colon leads into a list, and short lines in a row are the labels of a drawing.
  if (text.endsWith(':') && text.split(' ').length > 4) return false;
  if (!numberingDepth(text) && (!next || next.lines[0].bold || lines[0].pieces.length > 1)) return false;
  const bold = lines[0].bold && !body.bold;
  return bold
    ? !/^step\s*\d|!$/i.test(text)
    : numberingDepth(text) > 1 && text.length < 60 && /^\S+ \p{Lu}\p{Ll}{2}/u.test(text);
}

/** Finds headings by the outline, then by tags, and then by how they are set. */
export function findHeadings(areas: Area[], outline: Bookmark[], body: Typography): Map<Area, FoundHeading> {
  const texts = areas.filter(isText);
  const headings = new Map<TextArea, FoundHeading>();
  const byPage = new Map<number, TextArea[]>();
  for (const area of texts)
    byPage
      .set(area.page, byPage.get(area.page) ?? [])
      .get(area.page)!
      .push(area);
  for (const { title, level, page } of outline) {
    const near = [page, page + 1].flatMap((number) => byPage.get(number) ?? []);
    const matches = near.filter((area) => !headings.has(area) && matchTitle(area.text, title));
    const [best] = matches.sort((a, b) => a.page - b.page || Math.round(prominence(b) - prominence(a)));
    if (best) headings.set(best, { level, length: matchTitle(best.text, title) });
  }
  const tagLevel = (area: TextArea) => Number(/^H(\d)$/.exec(area.lines[0].tag?.role ?? '')?.[1] ?? 0);
  const tagged = texts.filter(
    (area) => tagLevel(area) > 0 && area.text.length < 200 && !isLoneLabel(area.text),
  );
  for (const area of tagged) headings.set(area, { level: tagLevel(area), length: area.text.length });

  const known = new Map<number, number>();
  for (const [area, { level, length }] of headings) {
    if (length === area.text.length)
      known.set(prominence(area), Math.max(level, known.get(prominence(area)) ?? 0));
  }
  const found = texts.filter(
    (area, at) => !headings.has(area) && looksLikeHeading(area, texts.at(at + 1), body),
  );
  const steps = boldSteps(texts);
  for (const area of found.filter((area) => !steps.has(area) || usualSize(area.lines) > 1.12 * body.size)) {
    const own = prominence(area);
    const above = Math.max(0, ...[...known].filter(([other]) => other > own).map(([, level]) => level));
    // A style that the outline and tags do not know ranks just below the styles that stand out more.
    const level = known.get(own) ?? above + 1 / (2 + own) + Math.max(0, numberingDepth(area.text) - 1) / 1e6;
    headings.set(area, { level, length: area.text.length });
  }
  return headings;
}

/** Numbered lines whose neighbour in the count follows at once, as steps do and headings do not. */
function boldSteps(texts: TextArea[]): Set<TextArea> {
  const numbers = texts.map((area) => listMarker(area.text)?.number || NaN);
  return new Set(
    texts.filter((_, at) => numbers[at + 1] === numbers[at] + 1 || numbers[at - 1] === numbers[at] - 1),
  );
}
