import { attachCaptions } from './captions.js';
import { dropContents } from './contents.js';
import type { Block, Section } from './document.js';
import { joinSteps } from './join-steps.js';
import { joinLabels, markWarnings } from './notices.js';
import type { Anchor, Heading, Part } from './part.js';
import { gatherTypedLists } from './typed-lists.js';

/** Finds the warnings and lists in a run of parts. */
export const structure = (parts: Part[]): Part[] =>
  joinSteps(markWarnings(gatherTypedLists(markWarnings(joinLabels(parts)))));

/** Makes the fragments that GitHub gives to headings, each different from those before it. */
function slugMaker(): (heading: string) => string {
  const repeats = new Map<string, number>();
  return (heading) => {
    const plain = heading.toLowerCase().replace(/[^\p{L}\p{M}\p{N} _-]/gu, '');
    const base = plain.replaceAll(' ', '-') || 'section';
    let slug = base;
    while (repeats.has(slug)) {
      repeats.set(base, repeats.get(base)! + 1);
      slug = `${base}-${repeats.get(base)}`;
    }
    repeats.set(slug, 0);
    return slug;
  };
}

function toBlock(part: Exclude<Part, Heading | Anchor>): Block {
  const { page, links } = part;
  const place = { ...(page && { page }), ...(links?.length && { links: [...new Set(links)] }) };
  if (part.kind === 'list') return { kind: 'list', ordered: part.ordered, items: part.items, ...place };
  if (part.kind !== 'table') return { kind: part.kind, text: part.text, ...place };
  const { caption, header, rows } = part;
  return { kind: 'table', ...(caption && { caption }), header, rows, ...place };
}

/** Divides the parts of the document of this name at its headings. */
export function toSections(name: string, parts: Part[]): Section[] {
  const slugOf = slugMaker();
  const sections: Section[] = [{ id: name, headings: [], blocks: [] }];
  let open: Heading[] = [];
  let anchors: string[] = [];
  const placeAnchors = () => {
    for (const anchor of anchors) (sections.at(-1)!.anchors ??= []).push(anchor);
    anchors = [];
  };
  for (const part of structure(attachCaptions(dropContents(parts)))) {
    if (part.kind === 'anchor') {
      anchors.push(part.name);
      continue;
    }
    if (part.kind === 'heading') {
      const slug = slugOf(part.text);
      open = [...open.filter(({ level }) => level < part.level), part];
      sections.push({
        id: `${name}#${slug}`,
        headings: open.map(({ text }) => text),
        anchors: [slug],
        blocks: [],
      });
    } else if (!('text' in part) || part.text) {
      sections.at(-1)!.blocks.push(toBlock(part));
    }
    placeAnchors();
  }
  placeAnchors();
  for (const section of sections) if (section.anchors) section.anchors = [...new Set(section.anchors)];
  return sections[0].blocks.length > 0 ? sections : sections.slice(1);
}
