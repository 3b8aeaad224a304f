import * as tf from '@tensorflow/tfjs-core';
import { AGGREGATIONS, type Aggregation } from './aggregation.js';
import { HEADER } from './flatten.js';
import { argMax, cellsOfColumn, type Scores } from './scores.js';
import type { Cell } from './table.js';

export interface Selection {
  cells: Cell[];
  aggregation: Aggregation;
  /** Of the operator, the column, and each of its cells being in or out. */
  probability: number;
}

/** The likeliest operator, the likeliest column, and those of its cells that are likelier than not. */
export function select(scores: Scores): Selection {
  const operators = scores.aggregation ? tf.softmax(scores.aggregation).arraySync() : [1];
  const columns = tf.softmax(scores.columnChoice).arraySync();
  const [operator, place] = [argMax(operators), argMax(columns)];
  const aggregation = AGGREGATIONS[operator];
  const probability = operators[operator] * columns[place];
  if (place === scores.columns.length) return { cells: [], aggregation, probability };

  const logits = cellsOfColumn(scores, place).arraySync();
  const lines = [...logits.keys()].filter((line) => scores.rows[line] !== HEADER);
  // Only a count can be of nothing. Any other question gets the best cell, and the probability shows the doubt.
  const best = aggregation === 'count' ? undefined : lines[argMax(lines.map((line) => logits[line]))];
  const isSelected = (line: number): boolean => logits[line] > 0 || line === best;
  return {
    cells: lines.filter(isSelected).map((line) => [scores.rows[line], scores.columns[place]]),
    aggregation,
    probability: lines.reduce(
      (product, line) => product / (1 + Math.exp(isSelected(line) ? -logits[line] : logits[line])),
      probability,
    ),
  };
}
