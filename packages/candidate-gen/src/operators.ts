const SUPERLATIVES = `most least best worst top largest biggest smallest greatest highest lowest longest shortest
  tallest deepest widest narrowest oldest youngest newest latest eldest nearest closest farthest furthest fastest
  slowest quickest cheapest dearest richest poorest lightest densest sparsest hottest coldest warmest coolest wettest
  strongest weakest hardest softest fewest rarest commonest safest thickest thinnest northernmost southernmost
  easternmost westernmost maximum minimum max min`;

const COMPARISONS = `than more less fewer larger bigger smaller greater higher lower longer shorter taller older
  younger newer cheaper heavier lighter faster slower better worse versus vs compare compared difference exceed
  exceeds exceeding`;

// "t" is what is left of "isn't" and "doesn't".
const NEGATIONS = `not no never none neither nor non without except excluding besides t isnt arent doesnt dont didnt
  wasnt werent cannot cant`;

const SUMS = `sum total combined altogether average median percentage percent ratio`;

const TIMES = `former formerly previous previously prior original originally earlier ex ancient medieval historic
  historical historically past future upcoming next last first before after during until since ago yesterday
  tomorrow century decade someday`;

const NUMBERS = `two three four five six seven eight nine ten eleven twelve twenty fifty hundred thousand million
  billion hundreds thousands millions billions half second third fourth fifth sixth seventh eighth ninth tenth`;

const UNITS = `celsius centigrade fahrenheit kelvin mile miles kilometer kilometers kilometre kilometres km km2 meter
  meters metre metres cm centimeters centimetres mm feet ft inch inches yards acres hectares kg kilogram kilograms
  kilos gram grams pounds lbs ounces tons tonnes liter liters litre litres gallons mph kph dollars usd euros eur gbp
  yen cents kilowatts kw watts joules`;

const setOf = (...lists: string[]): ReadonlySet<string> => new Set(lists.join(' ').split(/\s+/));
const OPERATORS = setOf(SUPERLATIVES, COMPARISONS, NEGATIONS, SUMS, TIMES, NUMBERS);
const NEGATION_WORDS = setOf(NEGATIONS);
const UNIT_WORDS = setOf(UNITS);

export const isNegation = (word: string): boolean => NEGATION_WORDS.has(word);

export const isUnit = (word: string): boolean => UNIT_WORDS.has(word);

/**
 * Whether a word ranks, compares, negates, adds up, dates, filters or converts. Following a path does none of
 * these, so a reading that does not account for such a word would answer another question.
 */
export const isOperator = (word: string): boolean =>
  OPERATORS.has(word) || isUnit(word) || /^\p{Nd}|..iest$(?<!priest)/u.test(word);

const CHIEF = setOf('main primary principal major chief sole only');

/** Whether a word changes nothing as long as there is just one value: the main language, the total area. */
export const standsForOne = (word: string, valueKind: string): boolean =>
  CHIEF.has(word) || (word === 'total' && valueKind === 'number');

const SMALL_NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** The number in "which three countries", if the word is a small one. */
export function smallNumber(word: string): number | undefined {
  const number = /^\d\d?$/.test(word) ? Number(word) : SMALL_NUMBERS.indexOf(word);
  return number >= 2 && number < SMALL_NUMBERS.length ? number : undefined;
}

const LIGHT_WORDS = setOf(
  'take takes took taken bring brings brought carry keep put go goes come comes',
  'form forms other different mainly mostly primarily usually commonly typically generally normally officially',
);

/** Whether a word says so little that it is harmless in a question that names its property outright. */
export const isLight = (word: string): boolean => LIGHT_WORDS.has(word);
