import { words } from '@kbqa/kb-index';
import type { Block } from '@kbqa/manual-import';
import { sentencesOf, withTitle, type Reranker } from '@kbqa/passage-retrieval';
import { hasAmount } from './amounts.js';
import { namesRow } from './read-table.js';
import { linesOf } from './block-text.js';
import type { ManualSection } from './manual-section.js';

/** The smallest thing that is quoted: a sentence, an item, a row, or a whole warning or piece of code. */
export interface Unit {
  text: string;
  block: Block;
  /** Its position within the block. */
  place: number;
  words: number;
  /** How well it answers the question, in log odds. Minus infinity if it was not in the running. */
  score: number;
  /** The share of the question that it has. */
  coverage: number;
}

export interface UnitScoring {
  question: string;
  coverageOf: (text: string) => number;
  /** The passages of the section that the search found. */
  found: readonly string[];
  /** Whether the answer is a number. */
  wantsAmount: boolean;
  reranker?: Reranker;
}

const MOST_SCORED = 16;
/** What having all the question's words adds to the reranker's log odds. */
const COVERAGE_WEIGHT = 8;
/** For a unit with the number that is wanted, and for a row that the question names, which rerankers undervalue. */
const FIT_WEIGHT = 3;

const textsOf = (block: Block): string[] =>
  block.kind === 'paragraph'
    ? sentencesOf(block.text)
        .map((sentence) => sentence.trim())
        .filter(Boolean)
    : linesOf(block);

/** A section's units in order, with a score for those that may answer the question. */
export async function unitsOf(section: ManualSection, scoring: UnitScoring): Promise<Unit[]> {
  const { question, coverageOf, found, wantsAmount, reranker } = scoring;
  const units = section.blocks.flatMap((block) =>
    textsOf(block).map((text, place) => ({
      text,
      block,
      place,
      words: words(text).length,
      score: -Infinity,
      coverage: coverageOf(text),
    })),
  );
  const promise = ({ text, coverage }: Unit) =>
    coverage + (found.some((passage) => passage.includes(text)) ? 0.5 : 0);
  const scored = units
    .map((unit) => ({ unit, promise: promise(unit) }))
    .sort((a, b) => b.promise - a.promise)
    .slice(0, MOST_SCORED)
    .map(({ unit }) => unit);
  const title = section.headings.at(-1);
  const texts = scored.map(({ text }) => withTitle({ title }, text));
  const relevances = scored.length > 1 ? await reranker?.score(question, texts) : undefined;
  scored.forEach((unit, at) => {
    const { block, place, text } = unit;
    const fits = [
      wantsAmount && hasAmount(text.replace(/^\d+\. /, '')),
      block.kind === 'table' && namesRow(question, block, place),
    ];
    unit.score =
      (relevances?.[at] ?? 0) + COVERAGE_WEIGHT * unit.coverage + FIT_WEIGHT * fits.filter(Boolean).length;
  });
  return units;
}

export const wordCount = (units: readonly Unit[]): number => units.reduce((sum, unit) => sum + unit.words, 0);

/** Units as the manual has them, with a gap marked where sentences of a paragraph are left out. */
export const quote = (units: readonly Unit[]): string =>
  units
    .map(({ text, block, place }, at) => {
      if (at === 0) return text;
      const before = units[at - 1];
      if (before.block !== block || block.kind !== 'paragraph') return `\n${text}`;
      return before.place === place - 1 ? ` ${text}` : ` … ${text}`;
    })
    .join('');
