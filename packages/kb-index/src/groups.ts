/** Many lists in two arrays: list `key` is `items` from `starts[key]` up to `starts[key + 1]`. */
export interface Groups {
  starts: Uint32Array;
  items: Uint32Array;
}

export const group = ({ starts, items }: Groups, key: number): Uint32Array =>
  items.subarray(starts[key], starts[key + 1]);

export const groupSize = ({ starts }: Pick<Groups, 'starts'>, key: number): number =>
  starts[key + 1] - starts[key];

/** Where each key's run would start if `keys` were sorted. Keys from `keyCount` up are left out. */
export function groupStarts(keys: Uint32Array, keyCount: number): Uint32Array {
  const starts = new Uint32Array(keyCount + 1);
  for (let row = 0; row < keys.length; row++) if (keys[row] < keyCount) starts[keys[row] + 1]++;
  for (let key = 0; key < keyCount; key++) starts[key + 1] += starts[key];
  return starts;
}

/** Each key's items, in their given order, by counting sort. The items default to the row numbers. */
export function groupBy(keys: Uint32Array, keyCount: number, rowItems?: Uint32Array): Groups {
  const starts = groupStarts(keys, keyCount);
  const next = starts.slice();
  const items = new Uint32Array(starts[keyCount]);
  for (let row = 0; row < keys.length; row++) {
    if (keys[row] < keyCount) items[next[keys[row]]++] = rowItems ? rowItems[row] : row;
  }
  return { starts, items };
}

/** Keeps the first of each item in each group, in place. Items are below `itemCount`. */
export function dropRepeats({ starts, items }: Groups, itemCount: number): Groups {
  const lastSeenIn = new Int32Array(itemCount).fill(-1);
  let kept = 0;
  for (let key = 0, row = 0; key < starts.length - 1; key++) {
    for (; row < starts[key + 1]; row++) {
      if (lastSeenIn[items[row]] === key) continue;
      lastSeenIn[items[row]] = key;
      items[kept++] = items[row];
    }
    starts[key + 1] = kept;
  }
  return { starts, items: items.subarray(0, kept) };
}
