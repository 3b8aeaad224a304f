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
  /** With those that answer about as well. */
  focus: Unit[];
  /** A list that is quoted whole, and is the heart of the answer. */
  list?: List;
  warnings: string[];
  /** Of the tables that answer as a whole, but are too long to quote. */
  rowsLeftOut: number;
}

export interface Wish {
  form: Form;
  steps: boolean;
  /** The share of the question that the section's own heading has, together with a text. */
  coverageWith: (text: string) => number;
}

/** In words: a section that is quoted whole, the start of a longer one, and what follows a best sentence. */
const LENGTHS = { whole: 100, start: 150, sequel: 50 };
/** Units that score this close to the best are quoted with it. */
const CLOSE = 1;
const CLOSE_ROW = 2.9;
const HEADING_SLACK = 0.2;
const MOST_ROWS = 30;
const ANNOUNCES = /\b(?:the following|as follows)\b/i;

export function excerptOf(section: ManualSection, units: readonly Unit[], wish: Wish): Excerpt {
  const { blocks } = section;
  const highest = units.reduce((best, unit) => (unit.score > best.score ? unit : best));
  // If the best unit has no more of the question than the heading has, the question is about the whole section.
  const ofHeading = wish.coverageWith('');
  const isAboutAll = ofHeading > 0 && wish.coverageWith(highest.text) <= ofHeading + HEADING_SLACK;
  const best = ofHeading === 1 && wish.form === 'confirmation' ? units[0] : highest;
  const focus = units.filter((unit) => unit === best || rivals(unit, highest));
  const isShort = wordCount(units) <= LENGTHS.whole && blocks.every(({ kind }) => kind !== 'table');
  const chosen = new Set(
    isShort ? units : [...focus, ...(isAboutAll ? runFrom(units, 0, LENGTHS.start) : sequelOf(best, units))],
  );

  const steps = wish.steps ? procedureNear(blocks, best.block) : undefined;
  const whole = new Set([steps]);
  units.forEach((unit, at) => {
    if (!chosen.has(unit)) return;
    const { block } = unit;
    if (
      isProcedure(block) ||
      (block.kind !== 'paragraph' && isAboutAll) ||
      (block.kind === 'list' && wish.form === 'list')
    )
      whole.add(block);
    // A colon promises what follows, unless one line of that is the answer.
    const next = units.at(at + 1)?.block;
    if (next !== block && unit.text.endsWith(':') && (unit === best || next !== best.block)) whole.add(next);
  });
  for (const unit of units)
    if (whole.has(unit.block) && (unit.block.kind !== 'table' || unit.place < MOST_ROWS)) chosen.add(unit);

  const quoted = blocksOf([...chosen]);
  const prose = units.filter(
    (unit, at) =>
      chosen.has(unit) || introduces(unit, units.at(at + 1), quoted) || (at === 0 && opens(units, best)),
  );
  const listings = listingsAfter(prose, units);
  const warnings = warningsFor(blocks, blocksOf([...chosen, ...listings]));
  const shown = new Set([...prose, ...listings]);
  const kept = withoutEmptyPromise(
    units.filter((unit) => shown.has(unit) || warnings.includes(unit.block)),
    best,
  );
  const lists = [...quoted].filter(
    (block): block is List => block.kind === 'list' && (isShort || whole.has(block)),
  );
  const list =
    lists.find((block) => block === steps) ?? lists.find((block) => block === best.block) ?? lists.at(0);
  const isList = list && (list.ordered || wish.form === 'list' || list !== best.block || isAboutAll);
  return {
    units: kept,
    best,
    focus,
    rowsLeftOut: units.filter((unit) => whole.has(unit.block) && !chosen.has(unit)).length,
    list: isList ? list : undefined,
    warnings: [
      ...(list?.ordered ? (section.cautions ?? []) : []),
      ...kept.filter(({ block }) => block.kind === 'warning').map(({ text }) => text),
    ],
  };
}

/** Rows differ in so few words that a reranker's choice among those with the same share of the question is a guess. */
const rivals = (unit: Unit, best: Unit): boolean =>
  unit.score >=
  best.score -
    (unit.block.kind === 'table' && best.block.kind === 'table' && unit.coverage >= best.coverage
      ? CLOSE_ROW
      : CLOSE);

const blocksOf = (units: readonly Unit[]): Set<Block> => new Set(units.map(({ block }) => block));

/** Code belongs to the paragraph before it, and so does a lone line that it announces. */
function listingsAfter(prose: readonly Unit[], units: readonly Unit[]): Unit[] {
  const paragraphs = prose.filter(({ block }) => block.kind === 'paragraph');
  const [quoted, announcing] = [
    blocksOf(paragraphs),
    blocksOf(paragraphs.filter(({ text }) => ANNOUNCES.test(text))),
  ];
  return units.filter((unit, at) => {
    const before = units[at - 1]?.block;
    const isLoneLine = before !== unit.block && units.at(at + 1)?.block !== unit.block;
    const isListing = unit.block.kind === 'code' ? quoted.has(before) : isLoneLine && announcing.has(before);
    return isListing && unit.words <= LENGTHS.whole;
  });
}

/** A closing colon would promise something that is not quoted. */
function withoutEmptyPromise(units: Unit[], best: Unit): Unit[] {
  const last = units[units.length - 1];
  return last !== best && last.block.kind === 'paragraph' && last.text.endsWith(':')
    ? units.slice(0, -1)
    : units;
}

const introduces = ({ block, text }: Unit, next: Unit | undefined, quoted: ReadonlySet<Block>): boolean =>
  block.kind === 'paragraph' &&
  next !== undefined &&
  next.block !== block &&
  quoted.has(next.block) &&
  (isProcedure(next.block) || text.endsWith(':'));

/** A section's first sentence says what it is about, and often where in the menus to start. */
const opens = ([first, ...others]: readonly Unit[], best: Unit): boolean =>
  first.block.kind === 'paragraph' &&
  first.words <= LENGTHS.sequel &&
  best.block.kind !== 'table' &&
  !(first.text.endsWith(':') && others.at(0)?.block !== first.block);

/** The units from `start` on that fit in so many words, and at least one. */
function runFrom(units: readonly Unit[], start: number, most: number): Unit[] {
  let [end, count] = [start + 1, units[start].words];
  while (end < units.length && (count += units[end].words) <= most) end++;
  return units.slice(start, end);
}

/** Prose goes on after its best sentence. An item or a row stands alone. */
function sequelOf(best: Unit, units: readonly Unit[]): Unit[] {
  if (best.block.kind !== 'paragraph') return [];
  const run = runFrom(units, units.indexOf(best), best.words + LENGTHS.sequel);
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
