import { usefulAltText } from './captions.js';
import { cleanText } from './clean-text.js';
import { gridParts, type Cell } from './grid-table.js';
import { headingLevel, isBlock, isBold, isFurniture, warningLabel } from './html-roles.js';
import { isLayoutTable, tableGrid } from './html-table.js';
import { attribute, childrenNamed, isElement, rawText, type Element, type Node } from './html-tree.js';
import { isLoneLabel, joinLabels, startsNotice, startsWarning } from './notices.js';
import { ParagraphWriter, type Style } from './paragraph-writer.js';
import { addLinks, addToLastItem, followsList, textOf, type ListPart, type Part } from './part.js';
import { structure } from './sections.js';

/** A box with more text than this is a part of the page that happens to have a class such as "important". */
const LONGEST_WARNING = 3_000;

const isAnchor = (part: Part): boolean => part.kind === 'anchor';
const linksOf = (parts: Part[]): string[] => parts.flatMap((part) => ('links' in part && part.links) || []);
const linesOf = (parts: Part[]): string => parts.map(textOf).filter(Boolean).join('\n');
const isProse = (part: Part): boolean => !isAnchor(part) && part.kind !== 'figure';

/** The parts of some HTML, in reading order. */
export function htmlParts(nodes: Node[], style: Style = {}): Part[] {
  const writer = new ParagraphWriter();
  for (const node of nodes) visit(node, writer, style);
  writer.flush();
  return writer.parts;
}

function visit(node: Node, writer: ParagraphWriter, style: Style): void {
  if (!isElement(node)) return void ('value' in node && writer.write(node.value, style));
  if (isFurniture(node)) return;
  const block = isBlock(node);
  if (block) writer.flush();
  const name = attribute(node, 'id') ?? (node.tagName === 'a' ? attribute(node, 'name') : undefined);
  if (name) writer.parts.push({ kind: 'anchor', name });

  const whole = block ? readWhole(node, style) : undefined;
  if (whole) return whole.forEach((part) => writer.parts.push(part));
  if (node.tagName === 'br') return writer.breakLine();
  if (node.tagName === 'img') return writer.picture(usefulAltText(cleanText(attribute(node, 'alt') ?? '')));
  if (node.tagName === 'sup' && /^\d+$/.test(rawText(node))) writer.write('^', style);
  const target = node.tagName === 'a' ? attribute(node, 'href')?.trim() : undefined;
  if (target) {
    style = { ...style, linked: true };
    if (!/^(?:[a-z][a-z\d+.-]*:|\/\/|#$)/i.test(target)) writer.link(decodeTarget(target));
  }
  if (isBold(node)) {
    style = { ...style, bold: true };
    if (writer.atLineStart && isLoneLabel(rawText(node))) writer.flush();
  }
  for (const child of node.childNodes) visit(child, writer, style);
  if (block) writer.flush();
}

function decodeTarget(target: string): string {
  try {
    return decodeURI(target);
  } catch {
    return target;
  }
}

/** Reads a block that means more than its children do one by one. */
function readWhole(element: Element, style: Style): Part[] | undefined {
  const { tagName } = element;
  const inner = () => htmlParts(element.childNodes, style);
  if (headingLevel(element)) return readHeading(inner(), headingLevel(element));
  if (tagName === 'pre') return [{ kind: 'code', text: rawText(element).replace(/^\n+/, '').trimEnd() }];
  if (tagName === 'ul' || tagName === 'ol' || tagName === 'dl') return readList(element, style);
  if (tagName === 'figure') return readFigure(element);
  if (tagName === 'table' && !isLayoutTable(element)) return readTable(element);
  const label = warningLabel(element);
  return label || tagName === 'blockquote' || tagName === 'td' ? readBox(inner(), label) : undefined;
}

function readHeading(parts: Part[], level: number): Part[] {
  const prose = parts.filter(isProse);
  const text = cleanText(linesOf(prose).replace(/[¶§🔗]\s*$|\s#$/u, ''));
  // A heading that was never closed holds the text after it.
  if (text.length > 300 && prose.length > 1 && prose[0].kind === 'paragraph') {
    return parts.map((part) => (part === prose[0] ? { kind: 'heading', level, text: textOf(part) } : part));
  }
  return text ? [...parts.filter(isAnchor), { kind: 'heading', level, text }] : parts;
}

/** A box that is labelled as a warning, by its class or its first words, is one warning as a whole. */
function readBox(parts: Part[], label: string | undefined): Part[] {
  const prose = joinLabels(parts.filter((part) => isProse(part) || isLoneLabel(textOf(part))));
  const labelled = prose.length > 0 && prose[0].kind !== 'code' && startsWarning(textOf(prose[0]));
  if (!label && !labelled) return parts;
  const text = linesOf(prose);
  if (!text || text.length > LONGEST_WARNING) return parts;
  const others = parts.filter((part) => !isProse(part) && !isLoneLabel(textOf(part)));
  const own = startsNotice(text);
  return [{ kind: 'warning', text: own ? text : `${label}: ${text}`, links: linksOf(prose) }, ...others];
}

function readList(element: Element, style: Style): Part[] {
  const children = element.childNodes.flatMap((node) =>
    element.tagName === 'dl' && node.nodeName === 'div' ? node.childNodes : [node],
  );
  const first = childrenNamed(element, 'li').at(0);
  const start = parseInt(attribute(element, 'start') ?? (first && attribute(first, 'value')) ?? '');
  const list: ListPart = { kind: 'list', ordered: element.tagName === 'ol', items: [], onlyLinks: true };
  if (start >= 0) list.start = start;
  const contents = children
    .filter((node) => isElement(node) || rawText(node).trim())
    .map((node) => ({ name: node.nodeName, parts: htmlParts([node], style) }));
  // Lists are also used to indent, and to number whole sections.
  const hasSections =
    !list.ordered && contents.some(({ parts }) => parts.some(({ kind }) => kind === 'heading'));
  if (hasSections || !contents.some(({ name }) => name === 'li' || name === 'dt')) {
    return contents.flatMap(({ parts }) => parts);
  }
  const before: Part[] = [];
  const after: Part[] = [];
  let afterTerm = false;
  for (const { name, parts } of contents) {
    if (name === 'li' || name === 'dt') list.items.push('');
    for (const part of structure(parts)) {
      if (list.items.length === 0) before.push(part);
      else if (followsList(part)) after.push(part);
      else if (part.kind === 'list' && !list.ordered && list.items.at(-1) === '') {
        // An item that holds nothing but a list only indents it.
        list.items = list.items.concat(part.items);
        list.onlyLinks &&= part.onlyLinks;
        addLinks(list, part.links);
      } else {
        list.onlyLinks &&= 'onlyLinks' in part && part.onlyLinks;
        if (afterTerm && name === 'dd' && part.kind === 'paragraph') {
          list.items.push(`${list.items.pop()!.replace(/:$/, '')}: ${part.text}`);
          addLinks(list, part.links);
        } else addToLastItem(list, part);
        afterTerm = name === 'dt';
      }
    }
  }
  list.items = list.items.filter(Boolean);
  return [...before, ...(list.items.length > 0 ? [list] : []), ...after];
}

function readFigure(element: Element): Part[] {
  const captions = htmlParts(childrenNamed(element, 'figcaption'));
  const caption = cleanText(linesOf(captions));
  const parts = htmlParts(element.childNodes.filter((node) => node.nodeName !== 'figcaption'));
  const table = parts.find((part) => part.kind === 'table');
  if (table && caption) table.caption ??= caption;
  if (table || !caption) return parts;
  const alts = parts.filter((part) => part.kind === 'figure' && !caption.includes(part.text));
  const text = [caption, ...alts.map(textOf)].join('\n');
  return [
    ...parts.filter((part) => part.kind !== 'figure'),
    { kind: 'figure', text, links: linksOf(captions) },
  ];
}

function readTable(element: Element): Part[] {
  const anchors: Part[] = [];
  const readCell = (cell: Element): Cell => {
    const parts = htmlParts(cell.childNodes);
    const prose = parts.filter(isProse);
    for (const part of parts) if (isAnchor(part)) anchors.push(part);
    const header =
      prose.length > 0 && prose.every((part) => part.kind === 'heading' || ('bold' in part && part.bold));
    return { text: linesOf(parts), header, links: linksOf(parts) };
  };
  const caption = cleanText(linesOf(htmlParts(childrenNamed(element, 'caption'))));
  const parts = gridParts(tableGrid(element, readCell), { caption });
  return [...anchors, ...parts];
}
