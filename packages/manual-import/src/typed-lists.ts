import { listMarker, type ListMarker } from './list-marker.js';
import { addLinks, addToLastItem, type ListPart, type ParagraphPart, type Part } from './part.js';

/** In ems. Smaller differences of indentation mean nothing. */
const INDENT_STEP = 0.45;

interface OpenList {
  list: ListPart;
  last: ListMarker;
  indent: number;
}

function isNextItem({ last, indent }: OpenList, marker: ListMarker, paragraph: ParagraphPart): boolean {
  if (marker.style !== last.style) return false;
  const offset = (paragraph.indent ?? 0) - indent;
  if (marker.style === 'bullet') return Math.abs(offset) <= INDENT_STEP;
  // Numbers may be set flush right, and some people number every item 1.
  if (marker.number === last.number + 1) return offset < 1 || marker.number > 9;
  return marker.number === 1 && last.number === 1 && Math.abs(offset) <= INDENT_STEP;
}

/** Makes lists of paragraphs that start with a typed number or bullet, with what is indented under them. */
export function gatherTypedLists(parts: Part[]): Part[] {
  const gathered: Part[] = [];
  let open: OpenList | undefined;
  for (const part of parts) {
    if (part.kind !== 'paragraph') {
      if (part.kind === 'heading' || part.kind === 'list' || part.kind === 'code') open = undefined;
      gathered.push(part);
      continue;
    }
    const marker = listMarker(part.text);
    const indent = part.indent ?? 0;
    if (open && marker && isNextItem(open, marker, part)) {
      open.list.items.push(marker.rest);
      open.list.onlyLinks &&= part.onlyLinks;
      addLinks(open.list, part.links);
      open = { list: open.list, last: marker, indent };
    } else if (open && (indent > open.indent + INDENT_STEP || belongsUnder(open, marker))) {
      addToLastItem(open.list, marker ? { ...part, text: `- ${marker.rest}` } : part);
    } else if (marker && (marker.style !== 'letter' || marker.number === 1 || isLettered(gathered))) {
      const list: ListPart = {
        kind: 'list',
        ordered: marker.style !== 'bullet',
        items: [marker.rest],
        page: part.page,
        links: part.links,
        onlyLinks: part.onlyLinks,
        ...(marker.style !== 'bullet' && { start: marker.number, typed: part.text }),
      };
      gathered.push(list);
      open = { list, last: marker, indent };
    } else {
      gathered.push(part);
      open = undefined;
    }
  }
  return gathered;
}

/** Letters divide a numbered step, and a "Step 1" that stands alone takes the text after it. */
const belongsUnder = ({ list, last }: OpenList, marker: ListMarker | undefined): boolean =>
  marker ? marker.style === 'letter' && list.ordered && last.style !== 'letter' : list.items.at(-1) === '';

const isLettered = (parts: Part[]): boolean =>
  parts.slice(-4).some((part) => part.kind === 'list' && listMarker(part.typed ?? '')?.style === 'letter');
