/** A date may lack some of its parts, as "March 2004" and "4 July" do. */
export interface CalendarDate {
  year?: number;
  month?: number;
  day?: number;
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

const YEAR = '(?<year>\\d{4})';
const MONTH = '(?<month>\\d\\d?)';
const DAY = '(?<day>\\d\\d?)';
const NAME = `(?<name>${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join('|')})`;

/** The spellings that TAPAS was trained to know. */
const SPELLINGS = [
  `(?<name>${MONTHS.join('|')})`,
  `${YEAR}s?`,
  `${NAME} ${YEAR}`,
  `${NAME} ${DAY}(?:, ${YEAR})?`,
  `${DAY} ${NAME}(?: ${YEAR})?`,
  `${MONTH}-${DAY}-${YEAR}`,
  `${YEAR}-${MONTH}(?:-${DAY})?`,
  `${DAY}\\.${MONTH}\\.${YEAR}`,
  `(?:mon|tues|wednes|thurs|fri|satur|sun)day, ${NAME} ${DAY}`,
].map((spelling) => new RegExp(`^${spelling}$`));

/** The most words that any spelling has. */
export const LONGEST_DATE = 3;

// TAPAS stops at 2016, and so ranks later dates by their day of the month.
const YEARS = { first: 1700, last: 2099 };

/** The date that the whole of a lower-case text spells, if any. */
export function readDate(text: string): CalendarDate | undefined {
  const parts = SPELLINGS.find((spelling) => spelling.test(text))?.exec(text)?.groups;
  if (!parts) return undefined;
  const read = (digits?: string): number | undefined => (digits ? Number(digits) : undefined);
  const date = {
    year: read(parts.year),
    month: parts.name ? MONTHS.findIndex((month) => month.startsWith(parts.name)) + 1 : read(parts.month),
    day: read(parts.day),
  };
  return exists(date) ? date : undefined;
}

function exists({ year = 1900, month = 1, day = 1 }: CalendarDate): boolean {
  const overflows = new Date(Date.UTC(year, month - 1, day)).getUTCMonth() !== month - 1;
  return year >= YEARS.first && year <= YEARS.last && !overflows;
}
