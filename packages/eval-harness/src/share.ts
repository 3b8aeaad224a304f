import { binomialInterval, type Interval } from '@kbqa/uncertainty-metrics';

/** A figure with its 95% interval. Both are null where the figure is not defined. */
export interface Estimate {
  value: number | null;
  interval: Interval | null;
}

/** `count` out of `of`, with an exact binomial interval. */
export interface Share extends Estimate {
  count: number;
  of: number;
}

export function shareOf<Item>(
  items: readonly Item[],
  test: (item: Item) => boolean | null | undefined,
): Share {
  const count = items.filter(test).length;
  const of = items.length;
  return of > 0
    ? { value: count / of, interval: binomialInterval(count, of), count, of }
    : { value: null, interval: null, count, of };
}
