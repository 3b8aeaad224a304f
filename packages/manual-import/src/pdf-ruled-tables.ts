import type { Box, Page, Run } from './pdf-page.js';

/** The runs in each cell. A merged cell is the same array in each place that it covers. */
export type RunGrid = Run[][][];

export interface RuledTable extends Box {
  grid: RunGrid;
}

/** In points. Lines that come this close to each other meet. */
const SLACK = 3;
/** A page with more lines than this shows a drawing. */
const MAX_RULES = 4_000;
const MAX_PLACES = 10_000;
/** A longer cell is a framed part of the page. */
const LONGEST_CELL = 1_500;

const isLevel = (rule: Box): boolean => rule.right - rule.left > rule.bottom - rule.top;

const meet = (a: Box, b: Box): boolean =>
  a.left - SLACK <= b.right &&
  b.left - SLACK <= a.right &&
  a.top - SLACK <= b.bottom &&
  b.top - SLACK <= a.bottom;

function connectedGroups(rules: Box[]): Box[][] {
  const waiting = new Set(rules);
  const groups: Box[][] = [];
  for (const first of waiting) {
    const group = [first];
    waiting.delete(first);
    for (const rule of group) {
      for (const other of waiting) if (meet(rule, other) && waiting.delete(other)) group.push(other);
    }
    groups.push(group);
  }
  return groups;
}

const distinct = (values: number[]): number[] =>
  values.sort((a, b) => a - b).filter((value, at) => at === 0 || value - values[at - 1] > SLACK);

function toTable(rules: Box[], shadeSides: Box[], runs: Run[]): RuledTable | undefined {
  const [level, upright] = [rules.filter(isLevel), rules.filter((rule) => !isLevel(rule))];
  if (level.length === 0 || upright.length === 0) return undefined;
  const [left, right] = [
    Math.min(...rules.map((rule) => rule.left)),
    Math.max(...rules.map((rule) => rule.right)),
  ];
  const [top, bottom] = [
    Math.min(...rules.map((rule) => rule.top)),
    Math.max(...rules.map((rule) => rule.bottom)),
  ];
  const xs = distinct([left, right, ...upright.map((rule) => rule.left)]);
  const ys = distinct([top, bottom, ...level.map((rule) => rule.top)]);
  if (xs.length < 3 || ys.length < 2 || xs.length * ys.length > MAX_PLACES) return undefined;
  const crosses = (some: Box[], x: number, y: number) =>
    some.some((rule) => meet(rule, { left: x, right: x, top: y, bottom: y }));
  const grid: RunGrid = [];
  for (let row = 0; row + 1 < ys.length; row++) {
    grid.push([]);
    for (let column = 0; column + 1 < xs.length; column++) {
      const [x, y] = [(xs[column] + xs[column + 1]) / 2, (ys[row] + ys[row + 1]) / 2];
      const divided = crosses(upright, xs[column], y) || crosses(shadeSides, xs[column], y);
      if (column > 0 && !divided) grid[row].push(grid[row][column - 1]);
      else grid[row].push(row > 0 && !crosses(level, x, ys[row]) ? grid[row - 1][column] : []);
    }
  }
  for (const run of runs) {
    const row = ys.findLastIndex((y) => y <= (run.top + run.bottom) / 2);
    grid[row]?.[xs.findLastIndex((x) => x <= (run.left + run.right) / 2)]?.push(run);
  }
  const cells = [...new Set(grid.flat())];
  const lengths = cells.map((cell) => cell.reduce((sum, run) => sum + run.text.length, 0)).filter(Boolean);
  const isTable = lengths.length >= Math.max(2, 0.3 * cells.length) && Math.max(...lengths) <= LONGEST_CELL;
  return isTable ? { left, right, top, bottom, grid } : undefined;
}

/** Finds the tables that have lines between their columns, and gives the runs that are in none. */
export function findRuledTables({ rules, shadeSides, runs }: Page): { tables: RuledTable[]; rest: Run[] } {
  const tables: RuledTable[] = [];
  let rest = runs;
  for (const group of rules.length <= MAX_RULES ? connectedGroups(rules) : []) {
    const table = toTable(group, shadeSides.slice(0, MAX_RULES), rest);
    if (!table) continue;
    tables.push(table);
    const taken = new Set(table.grid.flat(2));
    rest = rest.filter((run) => !taken.has(run));
  }
  return { tables, rest };
}
