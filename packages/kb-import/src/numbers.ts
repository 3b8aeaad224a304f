import { isUnit } from './units.js';

export type DecimalMark = '.' | ',';

const spelling = (decimal: string, groups: string) =>
  new RegExp(
    `^([+-]?)(0|[1-9]\\d*|[1-9]\\d{0,2}(?:[${groups}]\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}|(?=[${decimal}]\\d))` +
      `(?:[${decimal}](\\d+))?(e[+-]?\\d{1,3})?$`,
    'i',
  );
const SPELLINGS = { '.': spelling('.', ", '’"), ',': spelling(',', ". '’") };
const PLAIN = /^-?(0|[1-9]\d*)$/;

/** A number in plain digits with a decimal point, or nothing if the text is none. `007` is a code, not a number. */
export function readNumber(text: string, mark: DecimalMark): string | undefined {
  if (PLAIN.test(text)) return text;
  const match = SPELLINGS[mark].exec(text.normalize('NFKC').replace('−', '-'));
  if (!match) return undefined;
  const [, sign, whole, fraction, exponent] = match;
  const plain = `${sign === '-' ? '-' : ''}${whole.replace(/\D/g, '') || '0'}${fraction ? `.${fraction}` : ''}`;
  if (!exponent) return plain;
  const value = Number(plain + exponent);
  return Number.isFinite(value) ? String(value) : undefined;
}

/** The numbers such as 2.375 that a file stores as numbers. As text, their point might mark thousands. */
export class StoredFractions extends Set<string> {
  note(number: string): void {
    if (/^-?[1-9]\d{0,2}\.\d{3}$/.test(number)) this.add(number);
  }
}

/** Splits "12 kg" or "$12" into its number and unit. */
export function splitQuantity(text: string): { amount: string; unit?: string } {
  if (text.length > 40 || PLAIN.test(text)) return { amount: text };
  const [, before, amount, after] =
    /^([^\d\s.,+-]*)\s?([+-]?[\d.,\s'’]*\d)\s?([^\d\s.,]\S*)?$/.exec(text) ?? [];
  const unit = before && after ? undefined : before || after;
  return unit && isUnit(unit) ? { amount, unit } : { amount: text };
}

/** The decimal mark that these amounts prove, if they prove one: `1,5` does, and `1,500` does not. */
export function provenMark(amounts: readonly string[]): DecimalMark | undefined {
  let lead = 0;
  for (const amount of amounts) {
    if (amount.length > 40 || !/[.,]/.test(amount)) continue;
    lead += Number(readNumber(amount, '.') !== undefined) - Number(readNumber(amount, ',') !== undefined);
  }
  return lead > 0 ? '.' : lead < 0 ? ',' : undefined;
}
