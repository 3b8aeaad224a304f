import type { Block, List, Table } from '@kbqa/manual-import';

/** A row with its headers, so that it can be read alone: "Mode: Eco; Power: 800 W". */
export function rowText({ header }: Table, row: readonly string[]): string {
  const cells = row.map((cell, column) =>
    header[column] && header[column] !== cell ? `${header[column]}: ${cell}` : cell,
  );
  // A merged cell is said once.
  const kept = cells.filter((cell, column) => row[column] !== '' && cell !== cells[column - 1]);
  return kept.join(header.some(Boolean) || kept.length > 2 ? '; ' : ': ').replace(/\s*\n\s*/g, ' ');
}

const itemText = ({ ordered, items }: List, at: number): string =>
  `${ordered ? `${at + 1}.` : '-'} ${items[at].replaceAll('\n', '\n   ')}`;

/** A block's paragraph, items or rows. */
export function linesOf(block: Block): string[] {
  if (block.kind === 'list') return block.items.map((_, at) => itemText(block, at));
  if (block.kind !== 'table') return [block.text];
  return block.rows.length > 0 ? block.rows.map((row) => rowText(block, row)) : [block.header.join('; ')];
}

export const blockText = (block: Block): string =>
  [(block.kind === 'table' && block.caption) || [], linesOf(block)].flat().join('\n');
