import { mkdir, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import type { Country } from 'world-countries';

const countries = createRequire(import.meta.url)('world-countries') as Country[];

function factsOf(country: Country): string[][] {
  const values = {
    type: ['country'],
    capital: country.capital,
    currency: Object.values(country.currencies).map(({ name }) => name),
    language: Object.values(country.languages),
    borders: country.borders,
    region: [country.region],
    subregion: [country.subregion],
    area: [country.area > 0 ? `${country.area} km²` : ''],
    demonym: [country.demonyms.eng.m],
    top_level_domain: country.tld,
  };
  return Object.entries(values).flatMap(([predicate, objects]) =>
    objects.map((object) => [country.cca3, predicate, object]),
  );
}

/** The first of a country's other spellings is its two-letter code, which is too often a word. */
const namesOf = ({ cca3, name, altSpellings }: Country): string[][] =>
  [...new Set([name.common, name.official, ...altSpellings.slice(1)])].map((spelling) => [cca3, spelling]);

/** Writes the world-countries package's facts as a data set folder, with no questions. */
export async function writeCountries(folder: string): Promise<void> {
  const write = (file: string, rows: string[][]) =>
    writeFile(join(folder, file), rows.map((row) => `${row.join('\t')}\n`).join(''));
  await mkdir(folder, { recursive: true });
  await write('facts.tsv', countries.flatMap(factsOf));
  await write('names.tsv', countries.flatMap(namesOf));
}
