import type { Interval } from '@kbqa/uncertainty-metrics';

const UNDEFINED = '–';

export const percent = (value: number | null): string =>
  value === null ? UNDEFINED : `${(value * 100).toFixed(1)}%`;

export const decimal = (value: number | null): string => (value === null ? UNDEFINED : value.toFixed(3));

export const whole = (count: number): string => count.toLocaleString('en');

export const counted = (count: number, noun: string): string =>
  `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;

/** A rate that the user chose, without padding or rounding: 5%, 0.25%. */
export const rate = (value: number): string => `${Number((value * 100).toPrecision(6))}%`;

export const range = (interval: Interval | null, format: (value: number) => string): string =>
  interval ? `${format(interval.low)}–${format(interval.high)}` : '';
