import { cleanText, couldBeHeading, endsSentence, startsInLowerCase } from './clean-text.js';
import { hasLeader } from './contents.js';
import { gridParts } from './grid-table.js';
import { listMarker, numberingDepth } from './list-marker.js';
import { isLoneLabel, startsNotice } from './notices.js';
import type { ParagraphPart, Part } from './part.js';
import { hyphenJoiner } from './hyphens.js';

const RULE = /^\s*([-=~*_#^+])\1{2,}\s*$/;
const TABLE_RULE = /^[\s|+:=-]+$/;
const WIDEST_WRAP = 132;

const indentOf = (line: string): number => line.search(/\S/);

/** The width at which the text is wrapped, if its lines plainly break in the middle of sentences. */
function wrapWidth(lines: string[]): number | undefined {
  const lengths = lines.map((line) => line.length).filter(Boolean);
  const width = lengths.sort((a, b) => a - b)[Math.floor(0.95 * lengths.length)];
  if (!(width >= 30 && width <= WIDEST_WRAP)) return undefined;
  const full = lines.flatMap((line, at) => (line.length > 0.75 * width && lines[at + 1] ? [at] : []));
  const runOn = full.filter((at) => !endsSentence(lines[at]) && startsInLowerCase(lines[at + 1].trimStart()));
  return runOn.length > 0 && runOn.length >= 0.35 * full.length ? width : undefined;
}

/** Lines whose cells are set apart by bars, tabs or aligned spaces. */
function readTable(lines: string[]): Part[] | undefined {
  const written = lines.filter((line) => !TABLE_RULE.test(line));
  if (written.length < 2 || written.some((line) => listMarker(line.trim()) || hasLeader(line)))
    return undefined;
  const divider = written[0].includes('|') ? '|' : /(?<=\S)(?: {3,}|(?<![.!?:]) {2})/;
  const rows = written.map((line) =>
    line
      .trim()
      .replace(/^\||\|$/g, '')
      .split(divider),
  );
  if (rows[0].length < 2 || rows.some((row) => row.length !== rows[0].length)) return undefined;
  const ruled = TABLE_RULE.test(lines[lines.indexOf(written[0]) + 1]);
  return gridParts(
    rows.map((row, at) => row.map((text) => ({ text: cleanText(text), header: ruled && at === 0 }))),
  );
}

/** The level of a line that stands alone as a numbered or capitalised heading, or 0. */
function headingLevel(line: string, stands: 'alone' | 'first', isStep: boolean): number {
  const text = cleanText(line);
  if (!couldBeHeading(text) || text.length > 70 || startsNotice(text) || hasLeader(text)) return 0;
  const capitals = text === text.toUpperCase() && /\p{Lu}{3}/u.test(text);
  const depth = numberingDepth(text);
  if (depth > 1 || (depth === 1 && (capitals || (stands === 'alone' && !isStep)))) return 10 + depth;
  return capitals && indentOf(line) < 4 && !listMarker(text) && !text.endsWith('!') ? 11 : 0;
}

/** Runs of lines between blank lines. */
function groupsOf(lines: string[]): string[][] {
  const groups: string[][] = [[]];
  for (const line of lines) {
    if (line) groups.at(-1)!.push(line);
    else groups.push([]);
  }
  return groups.filter((group) => group.length > 0);
}

/** Reads plain text. Each line is a paragraph or a list item, unless the text is hard-wrapped. */
export function readPlainText(text: string, { headings = true } = {}): Part[] {
  const lines = text.split(/[\n\f]/).map((line) => line.replaceAll('\t', '    ').trimEnd());
  const width = wrapWidth(lines);
  const join = hyphenJoiner(() => text);
  const groups = groupsOf(lines);
  const underlines: string[] = [];
  const parts: Part[] = [];
  const isNumbered = (group?: string[]) => listMarker(group?.[0].trim() ?? '')?.style === 'number';

  groups.forEach((group, index) => {
    let paragraph: ParagraphPart | undefined;
    for (let at = 0; at < group.length; at++) {
      const line = group[at];
      const afterHeading = at === 0 || (at <= 3 && parts.at(-1)?.kind === 'heading');
      const table = afterHeading ? readTable(group.slice(at)) : undefined;
      if (table) return table.forEach((part) => parts.push(part));
      if (RULE.test(line)) continue;
      const text = cleanText(line);
      const underline = RULE.exec(group[at + 1] ?? '')?.[1];
      let level = 0;
      if (headings && underline && text.length <= 100 && !(paragraph && startsInLowerCase(text))) {
        const style = RULE.test(group[at - 1] ?? '') ? `${underline} above` : underline;
        if (!underlines.includes(style)) underlines.push(style);
        level = underlines.indexOf(style) + 1;
      } else if (headings && at === 0 && !startsInLowerCase(group[1]?.trim() ?? '')) {
        // A numbered line beside another is a step, but a heading may have its steps right below it.
        const number = listMarker(text)?.number ?? 0;
        const neighbour = (offset: number) =>
          isNumbered(groups[index + offset]) &&
          groups[index + offset].length <= 2 &&
          listMarker(groups[index + offset][0].trim())?.number === number + offset;
        level = headingLevel(line, group.length === 1 ? 'alone' : 'first', neighbour(-1) || neighbour(1));
      }
      if (level > 0) {
        parts.push({ kind: 'heading', level, text });
        paragraph = undefined;
      } else if (paragraph && width && wraps(group[at - 1], text, width)) {
        paragraph.text = join(paragraph.text, text);
      } else {
        parts.push((paragraph = { kind: 'paragraph', text, indent: indentOf(line) / 2 }));
      }
    }
  });
  return parts;
}

/** Whether a line goes on from the one before it, on which its first word had no room. */
function wraps(before: string, text: string, width: number): boolean {
  if (listMarker(text) || startsNotice(text) || isLoneLabel(before.trim()) || hasLeader(before)) return false;
  const firstWord = text.split(' ', 1)[0];
  return (
    before.length + firstWord.length >= 0.85 * width || (startsInLowerCase(text) && !endsSentence(before))
  );
}
