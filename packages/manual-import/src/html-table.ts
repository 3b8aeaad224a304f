import type { Cell, Grid } from './grid-table.js';
import { isHeading } from './html-roles.js';
import { attribute, childrenNamed, findElement, type Element } from './html-tree.js';
import { Refusal } from './refusal.js';

const MAX_COLUMNS = 200;
/** How many places a table's cells may cover for each that is written, beyond a fair allowance. */
const MAX_SPREAD = 20;
const FREE_PLACES = 2_000;

const cellsOf = (row: Element): Element[] => childrenNamed(row, 'td', 'th');

const rowsOf = (table: Element): Element[] =>
  ['thead', 'tbody', 'tfoot'].flatMap((name) =>
    childrenNamed(table, name).flatMap((group) => childrenNamed(group, 'tr')),
  );

/** Whether a table only places things on the page, or draws a box around them. */
export function isLayoutTable(table: Element): boolean {
  if (/^(?:presentation|none)$/.test(attribute(table, 'role') ?? '')) return true;
  const rows = rowsOf(table).map(cellsOf);
  if (rows.length < 2 || rows.every((cells) => cells.length < 2)) return true;
  if (rows[0].every((cell) => cell.tagName === 'th')) return false;
  const holdsPage = (element: Element) => isHeading(element) || element.tagName === 'table';
  // Headings in the first row of a longer table name its columns.
  const inspected = rows.length > 3 ? rows.slice(1) : rows;
  const holders = inspected.filter((cells) => cells.some((cell) => findElement(cell, holdsPage)));
  return holders.length > inspected.length / 5;
}

function span(cell: Element, name: string, most: number): number {
  const count = parseInt(attribute(cell, name) ?? '1');
  return count === 0 && name === 'rowspan' ? most : Math.min(count > 0 ? count : 1, most);
}

/** Lays a table's cells out, each in every place that it covers. */
export function tableGrid(table: Element, readCell: (cell: Element) => Cell): Grid {
  const rows = rowsOf(table);
  const grid: Grid = rows.map(() => []);
  let allowance = FREE_PLACES + MAX_SPREAD * rows.reduce((count, row) => count + row.childNodes.length, 0);
  rows.forEach((row, top) => {
    let left = 0;
    for (const element of cellsOf(row)) {
      while (grid[top][left]) left++;
      const height = span(element, 'rowspan', rows.length - top);
      // A huge colspan is a common way to say "all the rest".
      const width = span(element, 'colspan', MAX_SPREAD);
      if (left + width > MAX_COLUMNS)
        throw new Refusal(`A table has over ${MAX_COLUMNS} columns, which is the limit.`);
      if ((allowance -= height * width) < 0) {
        throw new Refusal(
          `A table's cells span over ${MAX_SPREAD} places each on average, which is the limit.`,
        );
      }
      const cell = readCell(element);
      cell.header ||= element.tagName === 'th' || row.parentNode?.nodeName === 'thead';
      for (const covered of grid.slice(top, top + height)) {
        for (let column = left; column < left + width; column++) covered[column] = cell;
      }
    }
  });
  return grid;
}
