import { writeTerm, XSD_STRING, type Term } from '@kbqa/kb-index';

/** A `VALUES` clause that binds `?subject`. In a result, the variable `key` tells which subject a row is for. */
export interface SubjectTable {
  clause: string;
  key: 'row' | 'subject';
}

/** A store may respell a term, so the rows are numbered. */
export function numberedTable(terms: readonly Term[]): SubjectTable {
  const rows = terms.flatMap((term, row) => {
    const written = writeTerm(term);
    // These are two terms in RDF 1.0, which Virtuoso follows.
    const spellings = term.datatype === XSD_STRING ? [written, `${written}^^<${XSD_STRING}>`] : [written];
    return spellings.map((spelling) => `(${row} ${spelling})`);
  });
  return { clause: `VALUES (?row ?subject) { ${rows.join(' ')} }`, key: 'row' };
}

/** Virtuoso drops the language tags in a table of two columns, so these texts stand for themselves. */
function taggedTable(terms: readonly Term[]): SubjectTable {
  return { clause: `VALUES ?subject { ${terms.map((term) => writeTerm(term)).join(' ')} }`, key: 'subject' };
}

/** Looks up distinct subjects, in one table for each language. `lookUp` gives its results by the table's key. */
export async function bySubject<Result>(
  subjects: readonly Term[],
  lookUp: (table: SubjectTable) => Promise<ReadonlyMap<string, Result>>,
): Promise<(Result | undefined)[]> {
  const results = new Map<Term, Result | undefined>();
  const lookUpLanguage = async (language?: string) => {
    const terms = subjects.filter((term) => term.language === language);
    const found = await lookUp(language ? taggedTable(terms) : numberedTable(terms));
    terms.forEach((term, row) => results.set(term, found.get(language ? term.id : String(row))));
  };
  await Promise.all([...new Set(subjects.map(({ language }) => language))].map(lookUpLanguage));
  return subjects.map((term) => results.get(term));
}
