import type { Box } from './pdf-page.js';

/** The codes that PDF.js gives to drawing operators, by name. */
export type Operators = Record<string, number>;

export interface Drawing {
  /** Level and upright lines, which may be the borders of a table. */
  rules: Box[];
  /** The sides of shaded areas, which divide cells that have no border. */
  shadeSides: Box[];
  /** Small shapes, which may be bullets. */
  dots: Box[];
  /** In square points. */
  pictureArea: number;
}

/** In points. A filled shape up to this thick is a line. */
const THICKEST_RULE = 3;
const LARGEST_DOT = 7;
/** How many numbers follow each step of a path: move, line, cubic curve, quadratic curve and close. */
const STEP_LENGTHS = [2, 2, 6, 4, 0];

type Point = [number, number];

function multiply([a, b, c, d, e, f]: number[], [p, q, r, s, x, y]: number[]): number[] {
  return [a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, a * x + c * y + e, b * x + d * y + f];
}

function boundsOf(points: Point[]): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

/** The corners of each shape in a path. */
function shapesOf(path: ArrayLike<number>, [a, b, c, d, e, f]: number[]): Point[][] {
  const shapes: Point[][] = [];
  for (let at = 0; at < path.length; at++) {
    const step = path[at];
    if (step === 0 || shapes.length === 0) shapes.push([]);
    const shape = shapes.at(-1)!;
    at += STEP_LENGTHS[step] ?? 0;
    const [x, y] = [path[at - 1], path[at]];
    if (step !== 4) shape.push([a * x + c * y + e, b * x + d * y + f]);
    else if (shape.length > 0) shape.push(shape[0]);
  }
  return shapes;
}

function addShape({ rules, shadeSides, dots }: Drawing, shape: Point[], stroked: boolean): void {
  const sides = (box: Box) => [box.right - box.left, box.bottom - box.top].sort((p, q) => p - q);
  const whole = boundsOf(shape);
  const [short, long] = sides(whole);
  if (long <= LARGEST_DOT && short > 1.5 && short > 0.8 * long) return void dots.push(whole);
  if (!stroked && short > THICKEST_RULE)
    shadeSides.push({ ...whole, right: whole.left }, { ...whole, left: whole.right });
  const edges = stroked ? shape.slice(1).map((point, at) => boundsOf([shape[at], point])) : [whole];
  for (const edge of edges) {
    const [thickness, length] = sides(edge);
    if (thickness <= (stroked ? 0.5 : THICKEST_RULE) && length > 2 * THICKEST_RULE) rules.push(edge);
  }
}

/** Finds what a page draws besides text. `toPage` leads from its own coordinates to those of a `Box`. */
export function readDrawing(
  { fnArray, argsArray }: { fnArray: number[]; argsArray: unknown[] },
  toPage: number[],
  operators: Operators,
): Drawing {
  const drawing: Drawing = { rules: [], shadeSides: [], dots: [], pictureArea: 0 };
  const saved: number[][] = [];
  let matrix = toPage;
  fnArray.forEach((operator, at) => {
    const values = argsArray[at];
    if (operator === operators.save) saved.push(matrix);
    else if (operator === operators.paintFormXObjectBegin) {
      saved.push(matrix);
      const [inner] = values as [number[] | null];
      if (inner) matrix = multiply(matrix, inner);
    } else if (operator === operators.restore || operator === operators.paintFormXObjectEnd) {
      matrix = saved.pop() ?? matrix;
    } else if (operator === operators.transform) {
      matrix = multiply(matrix, values as number[]);
      // Pictures are not decoded, so all that is left of one is the frame that was set up for it.
      const rest = fnArray.slice(at + 1, at + 4).filter((next) => next !== operators.setGState);
      if (rest[0] === operators.restore) {
        drawing.pictureArea += Math.abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]);
      }
    } else if (operator === operators.constructPath) {
      const [paint, [path]] = values as [number, [ArrayLike<number> | null]];
      if (paint === operators.endPath || !path) return;
      const stroked = paint !== operators.fill && paint !== operators.eoFill;
      for (const shape of shapesOf(path, matrix)) addShape(drawing, shape, stroked);
    }
  });
  return drawing;
}
