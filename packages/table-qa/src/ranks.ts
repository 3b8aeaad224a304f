import { findQuantities, isNumber, type Quantity } from './quantities.js';

/** What a column holds, row by row. */
export interface RankedColumn {
  /** All numbers or all dates, with gaps. A column of text has only gaps. */
  quantities: (Quantity | undefined)[];
  /** 1 for the lowest quantity, and 0 for a gap. Equal quantities share a rank. */
  ranks: number[];
  highestRank: number;
}

/** The share of a column's cells that must hold the same kind of quantity. */
const AGREEMENT = 0.7;

const DATE_PARTS = [
  ['year', 10_000],
  ['month', 100],
  ['day', 1],
] as const;

/** Turns quantities into numbers that sort as they do. Dates compare by the parts that all of them have. */
function sortKeys(quantities: readonly (Quantity | undefined)[]): (number | undefined)[] {
  const dates = quantities.filter((quantity) => typeof quantity === 'object');
  const parts = DATE_PARTS.filter(([part]) => dates.every((date) => date[part] !== undefined));
  const comparable = dates.length === 0 || (parts.length > 0 && !quantities.some(isNumber));
  return quantities.map((quantity) => {
    if (!comparable || quantity === undefined) return undefined;
    if (isNumber(quantity)) return quantity;
    return parts.reduce((key, [part, weight]) => key + weight * (quantity[part] ?? 0), 0);
  });
}

export function rankColumn(texts: readonly string[]): RankedColumn {
  const found = texts.map(findQuantities);
  const numbers = found.map((all) => all.find(isNumber));
  const dates = found.map((all) => all.find((quantity) => !isNumber(quantity)));
  const count = (all: unknown[]): number => all.filter((quantity) => quantity !== undefined).length;
  const commoner = count(numbers) > count(dates) ? numbers : dates;
  const quantities = count(commoner) >= AGREEMENT * texts.length ? commoner : texts.map(() => undefined);

  const keys = sortKeys(quantities);
  const distinct = [...new Set(keys)].filter(isNumber).sort((a, b) => a - b);
  const rankOf = new Map<number | undefined, number>(distinct.map((key, place) => [key, place + 1]));
  return { quantities, ranks: keys.map((key) => rankOf.get(key) ?? 0), highestRank: distinct.length };
}

/** For each row, the sum of 1 if it equals a quantity of the question, 2 if it is above one, and 4 if below. */
export function relateColumn({ quantities }: RankedColumn, asked: readonly Quantity[]): number[] {
  const relations = quantities.map(() => 0);
  for (const quantity of asked) {
    const [own, ...keys] = sortKeys([quantity, ...quantities]);
    keys.forEach((key, row) => {
      if (key !== undefined && own !== undefined) relations[row] |= key === own ? 1 : key > own ? 2 : 4;
    });
  }
  return relations;
}
