import { padded } from './binary.js';
import type { Sequences } from './forest.js';
import type { Kernels } from './kernels.js';
import type { Parameter } from './parameter.js';
import type { Call, Runtime } from './runtime.js';
import { checkCounts, checkRow } from './sizes.js';
import { Workspace } from './workspace.js';

export interface LstmShape {
  dimension: number;
  units: number;
  /** Whether it reads each sequence from its end. */
  reversed?: boolean;
}

/** Addresses of the weights in the layout that the kernels read. */
interface Packed {
  kernel: number;
  recurrent: number;
  bias: number;
}

const GATES = [0, 1, 2, 3];

/** One direction's weights, at first all zero. Their layout is that of Keras, with the gates as i, f, g, o. */
export class LstmCell {
  readonly dimension: number;
  readonly units: number;
  readonly reversed: boolean;
  readonly kernel: Parameter;
  readonly recurrent: Parameter;
  readonly bias: Parameter;
  readonly parameters: Parameter[];
  readonly runtime: Runtime;
  /** The floats in each of h, c and the four gates, with padding. */
  readonly part: number;
  private readonly workspace: Workspace;
  private readonly addresses: Packed;
  private packedVersion = -1;
  private roundedAddresses: Packed | undefined;
  private roundedVersion = -1;
  private disposed = false;

  constructor(
    private readonly kernels: Kernels,
    name: string,
    { dimension, units, reversed = false }: LstmShape,
  ) {
    checkCounts({ dimension, units }, 1);
    this.dimension = dimension;
    this.units = units;
    this.reversed = reversed;
    this.part = padded(units);
    this.runtime = kernels.runtime;
    this.kernel = kernels.parameter(`${name}/kernel`, dimension, 4 * units);
    this.recurrent = kernels.parameter(`${name}/recurrent`, units, 4 * units);
    this.bias = kernels.parameter(`${name}/bias`, 1, 4 * units);
    this.parameters = [this.kernel, this.recurrent, this.bias];
    this.workspace = new Workspace(this.runtime);
    const [kernel, recurrent, bias] = this.parameters.map(({ rows }) =>
      this.workspace.reserve(rows * 4 * this.part),
    );
    this.addresses = { kernel, recurrent, bias };
  }

  /** Goes up whenever a weight changes. */
  get version(): number {
    return this.kernel.version + this.recurrent.version + this.bias.version;
  }

  /** The multiplications in one row of the larger product. */
  get work(): number {
    return 4 * this.part * Math.max(this.units, this.dimension);
  }

  /** Enough scratch memory for any of the LSTM kernels. */
  get scratchBytes(): number {
    const size = padded(Math.max(this.units, this.dimension));
    return 4 * (size + 160) * (this.part + 80);
  }

  /** The weights as the forward pass reads them, packed again if they have changed. */
  packed(): Packed {
    if (this.disposed) throw new Error('This LSTM is disposed, so its weights are gone. Make a new one.');
    if (this.packedVersion === this.version) return this.addresses;
    const { units, part } = this;
    const calls = Object.values(this.addresses).flatMap((target: number, index) => {
      const { rows, values } = this.parameters[index];
      return GATES.map((gate): Call => {
        return [
          'pack',
          target + 4 * gate * part * rows,
          rows,
          values.byteOffset + 4 * gate * units,
          16 * units,
          4,
          rows,
          units,
        ];
      });
    });
    this.runtime.run(calls, 2 * this.work);
    this.packedVersion = this.version;
    return this.addresses;
  }

  /** The same, with the two matrices rounded to 16-bit integers. */
  rounded(): Packed {
    const packed = this.packed();
    const width = 4 * this.part;
    const reserve = ({ rows }: Parameter) => this.workspace.reserve((1 + Math.ceil(rows / 2)) * width);
    const rounded = (this.roundedAddresses ??= {
      kernel: reserve(this.kernel),
      recurrent: reserve(this.recurrent),
      bias: packed.bias,
    });
    if (this.roundedVersion === this.version) return rounded;
    const calls = (['kernel', 'recurrent'] as const).map((name): Call => [
      'packRounded',
      rounded[name],
      packed[name],
      this[name].rows,
      width,
    ]);
    this.runtime.run(calls, this.work, this.scratchBytes);
    this.roundedVersion = this.version;
    return rounded;
  }

  /** Packs the transpose of `kernel` or `recurrent`, for the backward pass. */
  transposed(workspace: Workspace, { rows, values }: Parameter): number {
    const { units, part } = this;
    const target = workspace.zeros(4 * part * padded(rows));
    const calls = GATES.map((gate): Call => {
      return [
        'pack',
        target + 32 * gate * part,
        4 * part,
        values.byteOffset + 4 * gate * units,
        4,
        16 * units,
        units,
        rows,
      ];
    });
    this.runtime.run(calls, 8 * this.work);
    return target;
  }

  dispose(): void {
    this.disposed = true;
    this.workspace.free();
    for (const parameter of this.parameters) this.kernels.release(parameter);
  }
}

/** Checks that some cells can read these sequences of rows side by side. */
export function checkSequences(
  cells: readonly LstmCell[],
  sequences: Sequences,
  name: string,
  rows: number,
): void {
  const [{ runtime, dimension, units }] = cells;
  if (
    cells.some((cell) => cell.runtime !== runtime || cell.dimension !== dimension || cell.units !== units)
  ) {
    throw new RangeError('Cells that run together must have the same kernels, dimension and units.');
  }
  for (const sequence of sequences) {
    for (let at = 0; at < sequence.length; at++) checkRow(name, sequence[at], rows);
  }
}
