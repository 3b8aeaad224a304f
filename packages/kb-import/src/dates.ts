export type DateOrder = 'day-first' | 'month-first';

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = /[T ](\d\d?):(\d\d)(?::(\d\d)(\.\d+)?)? ?([ap]m)?(Z|[+-]\d\d:\d\d)?$/i;
const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/;
const YEAR_LAST = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})$/;
const DAY_AND_MONTH_NAME =
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4})$/i;
const MONTH_NAME_AND_DAY = /^(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i;

const twoDigits = (number: number | string) => String(number).padStart(2, '0');

function yearMonthDay(text: string, order: DateOrder | undefined): number[] | undefined {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [iso[1], iso[3], iso[4]].map(Number);
  const [, first, , second, year] = YEAR_LAST.exec(text) ?? [];
  if (year)
    return order && (order === 'day-first' ? [year, second, first] : [year, first, second]).map(Number);
  const named = (DAY_AND_MONTH_NAME.exec(text) ?? MONTH_NAME_AND_DAY.exec(text))?.groups;
  if (!named) return undefined;
  const month = 1 + MONTHS.findIndex((name) => name.startsWith(named.month.toLowerCase()));
  return [Number(named.year), month, Number(named.day)];
}

/** An ISO date or date and time, or nothing if the text is none. With no `order`, 01/02/2024 is none. */
export function readDate(text: string, order: DateOrder | undefined): string | undefined {
  if (text.length < 8 || text.length > 40) return undefined;
  const time = TIME.exec(text);
  const [year, month, day] = yearMonthDay(text.slice(0, time?.index), order) ?? [];
  if (!month || month > 12 || !day || day > new Date(Date.UTC(year, month, 0)).getUTCDate()) return undefined;
  const date = `${String(year).padStart(4, '0')}-${twoDigits(month)}-${twoDigits(day)}`;
  if (!time) return date;
  const [, hour, minute, second = '00', fraction = '', half, zone = ''] = time;
  const hours = half ? (Number(hour) % 12) + (/^p/i.test(half) ? 12 : 0) : hour;
  return `${date}T${twoDigits(hours)}:${minute}:${second}${Number(fraction) ? fraction : ''}${zone}`;
}

/** The order that these dates prove, if they prove one: 31/01/2024 does, and 01/02/2024 does not. */
export function provenOrder(texts: readonly string[]): DateOrder | undefined {
  const dated = texts.filter((text) => /^\d\d?[-/.]\d\d?[-/.]\d{4}/.test(text));
  const [dayFirst, monthFirst] = (['day-first', 'month-first'] as const).map((order) =>
    dated.every((text) => readDate(text, order)),
  );
  return dayFirst === monthFirst ? undefined : dayFirst ? 'day-first' : 'month-first';
}
