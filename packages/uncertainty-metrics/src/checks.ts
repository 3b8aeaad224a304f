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

/** Rows of one number for each class, and the position of the right class in each. Rows may differ in length. */
export function checkClasses(rows: readonly ArrayLike<number>[], classes: ArrayLike<number>): void {
  checkSameLength('rows', rows, classes);
  rows.forEach((row, index) => {
    if (!Number.isFinite(row[classes[index]])) {
      throw new RangeError(
        `Row ${index} has ${row.length} classes, and no finite number for class ${classes[index]}.`,
      );
    }
  });
}
