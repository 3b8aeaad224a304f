import { plainWords } from './table.js';

/** Units that are safe to recognise at the end of a header, or beside a number. */
const UNITS = new Set(
  `kg g mg lb lbs oz kgs tonnes tons grams kilograms pounds ounces
   km m cm mm nm mi ft miles feet inches metres meters kilometres kilometers
   km2 m2 km² m² sqft sqm sqkm ha hectares acres ml l litres liters gallons cc
   ms sec secs min mins hrs seconds minutes hours days weeks months years
   kmh kph km/h mph mpg rpm hp kw kwh mw hz khz mhz ghz kcal kj kb mb gb tb bytes
   celsius fahrenheit kelvin °c °f percent pct %
   usd eur gbp jpy cny inr cad aud chf dollars euros cents $ € £ ¥ ₹`.split(/\s+/),
);

export const isUnit = (text: string): boolean => UNITS.has(text.toLowerCase());

/** "Total miles" and "number of days" count the unit, so the label must keep it. */
const COUNTING_WORD = /^(of|per|no|num|number|count|total|avg|average|mean|min|max)$/;

/** Takes the unit out of a numeric column's header, as in `Weight_in_lbs` or "Price (USD)". */
export function splitUnit(header: string): { label: string; unit?: string } {
  const [, before, bracketed] = /^(.*\p{L}.*?)[\s_]*[([](?:in )?([^()[\]]{1,12})[)\]]$/u.exec(header) ?? [];
  // A bracket may also hold a year or a remark, as in "Population (2020)" and "Price (net)".
  if (
    bracketed &&
    (isUnit(bracketed) || /^(\p{L}{1,2}|[A-Z]{3}|.*[/%°$€£²³^].*|[a-z]+ions|thousands)$/u.test(bracketed))
  ) {
    return { label: plainWords(before), unit: bracketed };
  }
  const label = plainWords(header);
  const symbol = /[%$€£¥₹]$/.exec(header)?.[0];
  if (symbol && label !== header) return { label, unit: symbol };

  const words = label.split(' ');
  const unit = words.pop() ?? '';
  const isIntroduced = words.length > 1 && words.at(-1) === 'in';
  if (isIntroduced) words.pop();
  // "Temp min" is a minimum.
  const isPeriod = /^(min|minutes|hours|days|weeks|months|years)$/.test(unit);
  const measures =
    !isPeriod || isIntroduced || /^(duration|runtime|time|length|age)$/.test(words.at(-1) ?? '');
  if (words.length === 0 || !isUnit(unit) || !measures || COUNTING_WORD.test(words.at(-1) ?? ''))
    return { label };
  return { label: words.join(' '), unit };
}
