import { InvalidArgumentError } from 'commander';

export const wholeNumber =
  (least: number, most: number) =>
  (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };

/** Reads "0.05" or "5%". */
export function errorRate(text: string): number {
  const rate = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (rate > 0 && rate < 1) return rate;
  throw new InvalidArgumentError('Give a rate above 0 and below 1, such as 0.05 or 5%.');
}

/** Collects an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []): string[] => [...earlier, text];

/** Likewise, where commas may separate the values too. */
export const commaList = (text: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...text.split(',').map((part) => part.trim()),
];
