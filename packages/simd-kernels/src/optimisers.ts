import type { Parameter } from './parameter.js';
import { inPieces, type Call } from './runtime.js';
import { checkCounts, checkLength, checkRow } from './sizes.js';
import type { Workspace } from './workspace.js';

export interface SgdStep {
  rate: number;
  /** Multiplies the gradient. The default is 1. */
  scale?: number;
}

export interface AdamStep extends SgdStep {
  beta1: number;
  beta2: number;
  epsilon: number;
  /** Counts from 1, for the bias correction. */
  step: number;
  /** Decoupled, as in AdamW: each weight shrinks by rate × weightDecay. The default is 0. */
  weightDecay?: number;
}

const TASK_FLOATS = 16_384;

/** The rows that can have a gradient, as pairs of a byte offset and a size. */
function spansOf(workspace: Workspace, { name, rows, columns, touchedRows }: Parameter): Uint32Array {
  const spans = workspace.words(2 * (touchedRows?.size ?? rows));
  let at = 0;
  const add = (row: number) => {
    spans[at++] = 4 * columns * checkRow(name, row, rows);
    spans[at++] = columns;
  };
  if (touchedRows) touchedRows.forEach(add);
  else for (let row = 0; row < rows; row++) add(row);
  return spans;
}

function update(
  workspace: Workspace,
  parameter: Parameter,
  task: 'adam' | 'sgd',
  state: Float32Array[],
  settings: number[],
): void {
  const { name, rows, columns } = parameter;
  const arrays = [parameter.values, parameter.gradient, ...state];
  for (const array of arrays) checkLength(`Each array of ${name}`, array, rows, columns);
  const inside = arrays.map((array) => workspace.inside(array));
  const addresses = inside.map((array) => array.byteOffset);
  const spans = spansOf(workspace, parameter);
  const calls = inPieces(spans.length / 2, Math.ceil(TASK_FLOATS / columns), (first, count): Call => {
    return [task, spans.byteOffset + 8 * first, count, ...addresses, ...settings];
  });
  workspace.runtime.run(calls, 4 * spans.length * columns);
  arrays.forEach((array, index) => array !== inside[index] && array.set(inside[index]));
  parameter.touchedRows?.clear();
  parameter.version++;
}

export function adam(
  workspace: Workspace,
  parameter: Parameter,
  moments: Float32Array[],
  settings: AdamStep,
): void {
  const { rate, beta1, beta2, epsilon, step, scale = 1, weightDecay = 0 } = settings;
  checkCounts({ step }, 1);
  const correction = Math.sqrt(1 - beta2 ** step);
  const correctedRate = (rate * correction) / (1 - beta1 ** step);
  const shrink = 1 - rate * weightDecay;
  update(workspace, parameter, 'adam', moments, [
    scale,
    correctedRate,
    beta1,
    beta2,
    epsilon * correction,
    shrink,
  ]);
}

export function sgd(workspace: Workspace, parameter: Parameter, { rate, scale = 1 }: SgdStep): void {
  update(workspace, parameter, 'sgd', [], [rate * scale]);
}

export function gradientSquares(workspace: Workspace, parameter: Parameter): number {
  checkLength(`The gradient of ${parameter.name}`, parameter.gradient, parameter.rows, parameter.columns);
  const spans = spansOf(workspace, parameter);
  const gradient = workspace.inside(parameter.gradient);
  return workspace.runtime.exports.squares(0, spans.byteOffset, spans.length / 2, gradient.byteOffset);
}
