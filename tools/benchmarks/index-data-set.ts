import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Dice, entityId, factsOf, skewedGraph, type SkewedGraph } from './index-graph.js';

export interface DataSetShape {
  facts: number;
  predicates: number;
  /** Training questions. The valid and test splits each have a tenth as many. */
  questions: number;
  seed: number;
}

export const FB2M_SHAPE: DataSetShape = { facts: 14_000_000, predicates: 6700, questions: 20_000, seed: 1 };

const TEMPLATES = [
  (property: string, name: string) => `what is the ${property} of ${name}?`,
  (property: string, name: string) => `which ${property} does ${name} have?`,
  (property: string, name: string) => `what's ${name}'s ${property}?`,
  (property: string, name: string) => `name a ${property} of ${name}`,
  (property: string, name: string) => `${name} ${property}`,
];
const TWO_STEP_SHARE = 0.2;
const TYPO_SHARE = 0.1;

export function writeLines<Row>(file: string, rows: Iterable<Row>, toLine: (row: Row) => string): void {
  const descriptor = openSync(file, 'w');
  let pending = '';
  for (const row of rows) {
    pending += `${toLine(row)}\n`;
    if (pending.length < 65_536) continue;
    writeFileSync(descriptor, pending);
    pending = '';
  }
  writeFileSync(descriptor, pending);
  closeSync(descriptor);
}

function withTypo(name: string, dice: Dice): string {
  if (name.length < 6) return name;
  const at = 1 + dice.below(name.length - 2);
  const [first, second] = [name[at], name[at + 1]];
  const slips = [second, second + first, first + first + second, `x${second}`];
  return name.slice(0, at) + dice.pick(slips) + name.slice(at + 2);
}

function drawQuestion(graph: SkewedGraph, dice: Dice): string[] {
  const { starts, predicates, objects } = graph;
  const rowsOf = (entity: number): number[] =>
    Array.from({ length: starts[entity + 1] - starts[entity] }, (_, at) => starts[entity] + at);

  const subject = dice.below(graph.names.length);
  const stepCount = dice.fraction() < TWO_STEP_SHARE ? 2 : 1;
  const path: string[] = [];
  let reached = [subject];
  while (path.length < stepCount) {
    const rows = reached.flatMap(rowsOf).filter((row) => stepCount === 1 || objects[row] !== subject);
    if (rows.length === 0) return drawQuestion(graph, dice);
    const predicate = predicates[dice.pick(rows)];
    path.push(graph.predicateIds[predicate]);
    reached = [...new Set(rows.filter((row) => predicates[row] === predicate).map((row) => objects[row]))];
  }

  const properties = path.map((step) => step.split('/')[2].replace('_', ' '));
  const name = dice.pick(graph.names[subject]);
  const typed = dice.fraction() < TYPO_SHARE ? withTypo(name, dice) : name;
  const question = dice.pick(TEMPLATES)(properties.reverse().join(' of the '), typed);
  return [entityId(subject), path.join(' '), reached.map(entityId).join('|'), question];
}

/** Writes a data set folder: invented facts and names, and questions from templates. */
export function writeDataSet(folder: string, { facts, predicates, questions, seed }: DataSetShape): void {
  const dice = new Dice(seed);
  const graph = skewedGraph(facts, predicates, dice);
  mkdirSync(folder, { recursive: true });
  writeLines(join(folder, 'facts.tsv'), factsOf(graph), (fact) => fact.join('\t'));
  writeLines(join(folder, 'names.tsv'), graph.names.entries(), ([entity, names]) =>
    names.map((name) => `${entityId(entity)}\t${name}`).join('\n'),
  );
  const splits = { train: questions, valid: questions / 10, test: questions / 10 };
  for (const [split, length] of Object.entries(splits)) {
    const rows = Array.from({ length }, () => drawQuestion(graph, dice));
    writeLines(join(folder, `${split}.tsv`), rows, (row) => row.join('\t'));
  }
}
