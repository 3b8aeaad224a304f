import type { Block, List } from '@kbqa/manual-import';
import { isProcedure, type ManualSection } from './manual-section.js';
import type { Form } from './question-form.js';
import { wordCount, type Unit } from './units.js';

/** The part of a section that answers a question. */
export interface Excerpt {
  /** In the manual's order, adjacent or not. */
  units: Unit[];
  /** The one that answers best. */
  best: Unit;
  /** A list that is quoted whole, and is the heart of the answer. */
  list?: List;
  warnings: string[];
}

export interface Wish {
  form: Form;
  steps: boolean;
  /** The share of the question that the section's own heading has. */
  headingCoverage: number;
}

export const T = { whole: 70, lead: 110, after: 50, margin: 1.5, slack: 0.1, rows: 30, before: 0 };

export function excerptOf(section: ManualSection, units: readonly Unit[], wish: Wish): Excerpt {
  const best = units.reduce((best, unit) => (unit.score > best.score ? unit : best));
  // If no one unit has more of the question than the heading has, the question is about the whole section.
  const isAboutAll = wish.headingCoverage > 0 && wish.headingCoverage + T.slack >= best.coverage;
  const close = units.filter(({ score }) => score >= best.score - T.margin);
  const chosen = new Set<Unit>(
    isAboutAll ? [...runFrom(units, 0, T.lead), best] : [...close, ...sequelOf(best, units)],
  );
  const isProse = units.every(({ block }) => block.kind !== 'table');
  if (isProse && wordCount(units) <= T.whole) units.forEach((unit) => chosen.add(unit));

  const { blocks } = section;
  const whole = new Set<Block>();
  const steps = wish.steps ? procedureNear(blocks, best.block) : undefined;
  for (const unit of [...chosen]) {
    const { block, text } = unit;
    const isOneOfMany = block.kind === 'list' || block.kind === 'table';
    if (
      isProcedure(block) ||
      (isOneOfMany && (isAboutAll || (wish.form === 'list' && block.kind === 'list')))
    )
      whole.add(block);
    // A colon promises what follows.
    const next = units.at(units.indexOf(unit) + 1)?.block;
    if (next && next !== block && text.endsWith(':') && (unit === best || next !== best.block))
      whole.add(next);
  }
  if (steps) whole.add(steps);

  units.forEach((unit, at) => {
    if (whole.has(unit.block) && (unit.block.kind !== 'table' || unit.place < T.rows)) chosen.add(unit);
    const before = units.at(at - 1);
    const isIntroduced =
      at > 0 && before?.block.kind === 'paragraph' && (isProcedure(unit.block) || before.text.endsWith(':'));
    if (isIntroduced && unit.block !== before.block && [...chosen].some(({ block }) => block === unit.block))
      chosen.add(before);
  });

  const warnings = warningsFor(blocks, new Set([...chosen].map(({ block }) => block)));
  const kept = units.filter((unit) => chosen.has(unit) || warnings.includes(unit.block));
  const lists = blocks.filter(
    (block): block is List =>
      block.kind === 'list' && kept.filter((unit) => unit.block === block).length === block.items.length,
  );
  const list =
    lists.find((block) => block === steps) ?? lists.find((block) => block === best.block) ?? lists.at(0);
  const isList = list && (list.ordered || wish.form === 'list' || list !== best.block || isAboutAll);
  return {
    units: kept,
    best,
    list: isList ? list : undefined,
    warnings: [
      ...(list?.ordered ? (section.cautions ?? []) : []),
      ...kept.filter(({ block }) => block.kind === 'warning').map(({ text }) => text),
    ],
  };
}

/** The units from `start` on that fit in so many words, and at least one. */
function runFrom(units: readonly Unit[], start: number, most: number): Unit[] {
  let [end, count] = [start + 1, units[start].words];
  while (end < units.length && (count += units[end].words) <= most) end++;
  return units.slice(start, end);
}

/** Prose goes on after its best sentence. An item or a row stands alone. */
function sequelOf(best: Unit, units: readonly Unit[]): Unit[] {
  if (best.block.kind !== 'paragraph') return [];
  const run = runFrom(units, units.indexOf(best), best.words + T.after);
  const end = run.findIndex(
    ({ block }) => block.kind === 'table' || (block.kind === 'list' && !block.ordered),
  );
  return end === -1 ? run : run.slice(0, end);
}

/** The steps that a block is, or leads to, or else follows. */
function procedureNear(blocks: readonly Block[], block: Block): Block | undefined {
  if (block.kind === 'table' || (block.kind === 'list' && !block.ordered)) return undefined;
  const at = blocks.indexOf(block);
  return (
    blocks.slice(at, at + 4).find(isProcedure) ?? blocks.slice(Math.max(0, at - 2), at).findLast(isProcedure)
  );
}

/** Warnings that touch a quoted block. A procedure also keeps all those that no other procedure stands nearer to. */
function warningsFor(blocks: readonly Block[], quoted: ReadonlySet<Block>): Block[] {
  const isAside = ({ kind }: Block) => kind === 'warning' || kind === 'figure';
  return blocks.filter((block, at) => {
    if (block.kind !== 'warning') return false;
    const [before, after] = [blocks.slice(0, at), blocks.slice(at + 1)];
    const neighbours = [before.findLast((other) => !isAside(other)), after.find((other) => !isAside(other))];
    const procedures = neighbours.some((other) => other && isProcedure(other))
      ? []
      : [before.findLast(isProcedure), after.find(isProcedure)];
    return [...neighbours, ...procedures].some((other) => other && quoted.has(other));
  });
}
