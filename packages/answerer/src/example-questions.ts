import { labelOf, pathKey, type KnowledgeBase, type Predicate } from '@kbqa/kb-index';
import type { Answerer, AskOptions } from './answer.js';

const MOST_EXAMPLES = 6;
/** Each predicate costs a remote store one query, so only the commonest are tried. */
const MOST_PREDICATES = 24;
const SUBJECTS_TO_TRY = 8;
const LONGEST_NAME = 40;

/** Questions made from the facts that the answerer does answer, and as they were meant. No two share a subject. */
export async function exampleQuestions(
  answerer: Answerer,
  kb: KnowledgeBase,
  options?: AskOptions,
): Promise<string[]> {
  const predicates = kb.predicates.filter(({ givesType }) => !givesType).sort((a, b) => b.facts - a.facts);
  const bySubject = new Map<string, string>();
  for (const predicate of predicates.slice(0, MOST_PREDICATES)) {
    const subjects = (await kb.subjects(predicate.id, SUBJECTS_TO_TRY))
      .map((entity) => kb.value(entity))
      .filter(({ id, name }) => !bySubject.has(id) && name.length <= LONGEST_NAME);
    const questions = subjects.map(({ name }) => wording(predicate, name));
    const good = (await answerer.askMany(questions, options)).findIndex(
      ({ status, answers, readings: [best] }, at) =>
        status === 'answered' &&
        best.subject.id === subjects[at].id &&
        pathKey(best.path) === pathKey([predicate.id]) &&
        // An answer that the question spells out, such as the subject's own name, shows nothing.
        !questions[at].includes(answers[0].name),
    );
    if (good >= 0) bySubject.set(subjects[good].id, questions[good]);
    if (bySubject.size === MOST_EXAMPLES) break;
  }
  return [...bySubject.values()];
}

function wording({ id, label }: Predicate, name: string): string {
  // Of "people/person/place_of_birth", people say only the last part.
  const words = label === labelOf(id) ? labelOf(id.replace(/^.*\/(?=.)/, '')) : label;
  const phrase = words.replace(/^(is|has) /, '');
  return / (of|in|by|to|on|at|for|from|with)$/.test(phrase)
    ? `what is ${name} ${phrase}?`
    : `what is the ${phrase} of ${name}?`;
}
