import { IndexBuilder, isIri, type KbIndex, type Term } from '@kbqa/kb-index';
import type { Catalogue } from './catalogue.js';
import { importTriples, type Triple } from './import-triples.js';
import type { Pager } from './pager.js';
import { BIND_DIGITS, exactValue, isBlank, isLiteral } from './results.js';

export interface SurveyProgress {
  stage: 'Reading names';
  /** In facts. */
  done: number;
  total: number;
}

interface SurveyOptions {
  languages: readonly string[];
  onProgress?: (progress: SurveyProgress) => void;
  signal?: AbortSignal;
}

/** The links of these vocabularies say what kind of thing their subject is, which bears on its name. */
const DESCRIBING = /^https?:\/\/(www\.w3\.org|xmlns\.com|schema\.org|wikiba\.se)\//;
/** An index numbers a literal only as the value of a fact, so each hangs from this. */
const ANCHOR = 'urn:kbqa:literal';

/** Copies the names of what a query can refer to. That leaves out blank nodes and malformed IRIs. */
function namesOnly(imported: KbIndex): KbIndex {
  const builder = new IndexBuilder().addName(ANCHOR, '', { searchable: false });
  for (let entity = 0; entity < imported.entityCount; entity++) {
    const value = imported.value(entity);
    if (isLiteral(value)) {
      if (imported.names.isNamed(entity)) builder.addFact(ANCHOR, ANCHOR, { ...value, text: value.id });
    } else if (isIri(value.id)) {
      for (const { name, searchable } of imported.names.given(entity)) {
        builder.addName(value.id, name, { searchable });
      }
    }
  }
  return builder.build();
}

/** Reads through a store's facts once, and holds only those that can bear on a name. */
export async function survey(
  pager: Pager,
  { languages, onProgress, signal }: SurveyOptions,
): Promise<Pick<Catalogue, 'predicates' | 'translated' | 'terms'>> {
  const sizes = await pager.countBy('p', { variables: '?s ?p ?o', pattern: '?s ?p ?o' });
  const ids = [...sizes.keys()].filter(isIri).sort();
  const total = ids.reduce((sum, id) => sum + (sizes.get(id) ?? 0), 0);
  const translated: string[] = [];

  async function* triples(): AsyncGenerator<Triple> {
    const subjects = new Set<string>();
    let done = 0;
    for (const id of ids) {
      onProgress?.({ stage: 'Reading names', done, total });
      const pattern = `?subject <${id}> ?value . ${BIND_DIGITS}`;
      // Blank node labels from different responses must not meet.
      const scoped = (term: Term): Term => (isBlank(term) ? { id: `${term.id} ${id}` } : term);
      const [objects, tags] = [new Set<string>(), new Set<string>()];
      const describes = DESCRIBING.test(id);
      for (const row of await pager.all({ variables: '?subject ?value ?digits', pattern })) {
        const [subject, object] = [scoped(row.subject), scoped(exactValue(row))];
        if (object.language) tags.add(object.language);
        if (!describes && !isLiteral(object) && subjects.has(subject.id) && objects.has(object.id)) continue;
        subjects.add(subject.id);
        if (!isLiteral(object)) objects.add(object.id);
        yield [subject, id, object];
      }
      if (tags.size > 1) translated.push(id);
      done += sizes.get(id) ?? 0;
    }
    onProgress?.({ stage: 'Reading names', done, total });
  }

  const imported = await importTriples(triples(), { languages, signal });
  const predicates = imported.predicates.flatMap((predicate) => {
    const facts = sizes.get(predicate.id);
    // The importer also infers predicates, which the store would not answer for.
    if (facts === undefined) return [];
    // It has seen every text, and has left out the translations.
    return translated.includes(predicate.id) ? predicate : { ...predicate, facts };
  });
  return { predicates, translated, terms: namesOnly(imported) };
}
