import type { Source } from '@kbqa/answerer';
import type { Block, Document } from '@kbqa/manual-import';
import type { Section } from '@kbqa/passage-retrieval';
import { blockText } from './block-text.js';

/** A section as it is searched and stored. */
export interface ManualSection extends Section {
  document: string;
  headings: string[];
  blocks: Block[];
  /** The warnings that open the chapters above it, and so hold for its steps too. */
  cautions?: string[];
}

export const isProcedure = (block: Block): boolean => block.kind === 'list' && block.ordered;

export const citationOf = ({
  id,
  document,
  headings,
  blocks,
  text,
}: ManualSection): Omit<Source, 'probability'> => ({
  id,
  document,
  section: headings.join(' > '),
  page: blocks[0].page,
  text,
});

/** The sections that have text. A bare heading lives on in the titles of those beneath it. */
export function sectionsOf(documents: readonly Document[]): ManualSection[] {
  const targets = linkTargets(documents);
  return documents.flatMap(({ name, title, sections }) => {
    const cautionsByLevel: string[][] = [];
    return sections.flatMap(({ id, headings, blocks }): ManualSection[] => {
      const cautions = cautionsByLevel.slice(0, headings.length).flat();
      const warnings = blocks.flatMap((block) => (block.kind === 'warning' ? block.text : []));
      cautionsByLevel.length = headings.length;
      // A warning beside steps belongs to them, and one under the title of the whole document to nothing in particular.
      if (headings.length > 0 && headings.at(-1) !== title && !blocks.some(isProcedure))
        cautionsByLevel.push(warnings);
      if (blocks.length === 0) return [];

      // Of a block's several links, nothing tells which one a "see here" is.
      const links = blocks.flatMap((block) => {
        const to =
          new Set(block.links).size === 1 ? targets.get(resolveLink(block.links![0], name)) : undefined;
        return to === undefined ? [] : { text: blockText(block), to };
      });
      return [
        {
          id,
          document: name,
          title: (title && !headings.includes(title) ? [title, ...headings] : headings).join(' > '),
          headings,
          text: blocks.map(blockText).join('\n'),
          blocks,
          ...(links.length > 0 && { links }),
          ...(cautions.length > 0 && { cautions }),
        },
      ];
    });
  });
}

const addressOf = (name: string): string => `file:///${name.split('/').map(encodeURIComponent).join('/')}`;

const resolveLink = (link: string, from: string): string =>
  URL.canParse(link, addressOf(from)) ? new URL(link, addressOf(from)).href : '';

/** The id that each address leads to. A link to a bare heading leads to the next text. */
function linkTargets(documents: readonly Document[]): Map<string, string> {
  const targets = new Map<string, string>();
  for (const { name, sections } of documents) {
    let waiting = [''];
    for (const { id, anchors = [], blocks } of sections) {
      waiting.push(...anchors.map((anchor) => `#${anchor}`));
      if (blocks.length === 0) continue;
      for (const link of waiting) targets.set(resolveLink(link, name), id);
      waiting = [];
    }
  }
  return targets;
}
