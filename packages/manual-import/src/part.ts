import type { Code, Figure, List, Paragraph, Table, Warning } from './document.js';

/** Every format is first read into a flat run of parts, from which the same rules make sections. */
export type Part = Heading | Anchor | ParagraphPart | ListPart | Warning | Table | Code | Figure;

export interface Heading {
  kind: 'heading';
  /** Only the order of levels matters. The lowest is the outermost. */
  level: number;
  text: string;
  page?: number;
}

/** A place that links can point to. It belongs to the part after it. */
export interface Anchor {
  kind: 'anchor';
  name: string;
}

/** A list marker that was typed, such as "2." or "•", is still part of the text. */
export interface ParagraphPart extends Paragraph {
  /** From the left of its column, in ems. */
  indent?: number;
  bold?: boolean;
  onlyLinks?: boolean;
}

export interface ListPart extends List {
  /** The number of its first item, where the source fixes one. */
  start?: number;
  /** The paragraph to fall back on if one typed number turns out to begin no list. */
  typed?: string;
  onlyLinks?: boolean;
}

export interface Reading {
  title?: string;
  parts: Part[];
}

export function addLinks(target: { links?: string[] }, links: readonly string[] | undefined): void {
  for (const link of links ?? []) (target.links ??= []).push(link);
}

/** A list's items as lines of the text that holds it. */
const asSubItems = (list: List): string =>
  list.items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n');

/** What a part says, as lines of plain text. */
export function textOf(part: Part): string {
  if (part.kind === 'anchor') return '';
  if (part.kind === 'list') return asSubItems(part);
  if (part.kind !== 'table') return part.text;
  const rows = [part.header, ...part.rows].map((row) => row.filter(Boolean).join(', '));
  return rows.filter(Boolean).join('\n');
}

/** Whether a part stands after the list that it interrupts, and not inside an item. */
export const followsList = (part: Part): boolean =>
  part.kind === 'warning' || part.kind === 'figure' || part.kind === 'table' || part.kind === 'anchor';

export function addToLastItem(list: ListPart, part: Part): void {
  const last = list.items.length - 1;
  list.items[last] += list.items[last] ? `\n${textOf(part)}` : textOf(part);
  if ('links' in part) addLinks(list, part.links);
}
