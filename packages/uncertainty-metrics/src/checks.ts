export function checkSameLength(name: string, values: { length: number }, labels: { length: number }): void {
  if (values.length !== labels.length) {
    throw new RangeError(
      `There are ${values.length} ${name} but ${labels.length} labels. Give one for each.`,
    );
  }
}

export function checkRate(name: string, rate: number): void {
  if (!(rate > 0 && rate < 1))
    throw new RangeError(`${name} must be above 0 and below 1, but it is ${rate}.`);
}

/** Fitted data that was written by hand, such as a prior, needs no version. */
export function checkVersion({ version = 1 }: { version?: number }): void {
  if (version !== 1) {
    throw new RangeError(
      `This was fitted in format ${version}, not 1. Upgrade @kbqa/uncertainty-metrics or fit it again.`,
    );
  }
}
