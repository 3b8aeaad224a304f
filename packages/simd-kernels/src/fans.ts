import type { Workspace } from './workspace.js';

const FAN_BYTES = 16;

/** A forest's nodes, grouped by the vector that fed them: the `Fan` records of `assembly/lstm-backward.ts`. */
export class Fans {
  /** The groups that have nodes, in order. */
  readonly groups: number[] = [];
  private readonly records: Uint32Array;

  /** `groupOf` holds each node's group, from -1 up to `groupCount`. The functions give addresses. */
  constructor(
    workspace: Workspace,
    groupOf: Int32Array,
    groupCount: number,
    addresses: Record<'state' | 'vector' | 'gradient', (index: number) => number>,
  ) {
    const next = new Int32Array(groupCount + 1);
    for (const group of groupOf) next[group + 1]++;
    const states = workspace.words(groupOf.length);
    this.records = workspace.words(4 * Math.min(next.length, groupOf.length));
    for (let group = -1, first = 0; group < groupCount; group++) {
      const end = first + next[group + 1];
      if (end === first) continue;
      const at = 4 * (this.groups.push(group) - 1);
      this.records[at] = addresses.vector(group);
      this.records[at + 1] = addresses.gradient(group);
      this.records[at + 2] = states.byteOffset + 4 * first;
      this.records[at + 3] = states.byteOffset + 4 * end;
      next[group + 1] = first;
      first = end;
    }
    for (let node = 0; node < groupOf.length; node++)
      states[next[groupOf[node] + 1]++] = addresses.state(node);
  }

  get count(): number {
    return this.groups.length;
  }

  address(fan: number): number {
    return this.records.byteOffset + FAN_BYTES * fan;
  }
}
