import { labelOf, pathKey, type Entity, type KnowledgeBase, type Predicate } from '@kbqa/kb-index';
import type { Answerer, AskOptions } from './answer.js';

const MOST_EXAMPLES = 6;
const MOST_OF_ONE_TYPE = 2;
/** Each predicate costs a remote store a query, so only the commonest are tried. */
const MOST_PREDICATES = 40;
const SUBJECTS_TO_TRY = 8;
const LONGEST_NAME = 40;

/** Questions made from the facts that the answerer does answer, and as they were meant. No two share a subject. */
export async function exampleQuestions(
  answerer: Answerer,
  kb: KnowledgeBase,
  options?: AskOptions,
): Promise<string[]> {
  const predicates = kb.predicates.filter(({ givesType }) => !givesType).sort((a, b) => b.facts - a.facts);
  const used = new Set<Entity>();
  const types: string[] = [];
  const varied: string[] = [];
  const spare: string[] = [];
  for (const predicate of predicates.slice(0, MOST_PREDICATES)) {
    const subjects = (await kb.subjects(predicate.id, SUBJECTS_TO_TRY)).filter(
      (subject) => !used.has(subject) && kb.value(subject).name.length <= LONGEST_NAME,
    );
    const questions = subjects.map((subject) => wording(predicate, kb.value(subject).name));
    const good = (await answerer.askMany(questions, options)).findIndex(
      ({ status, answers, readings: [best] }, at) =>
        status === 'answered' &&
        best.subject.id === kb.value(subjects[at]).id &&
        pathKey(best.path) === pathKey([predicate.id]) &&
        // An answer that the question spells out, such as the subject's own name, shows nothing.
        !questions[at].includes(answers[0].name),
    );
    if (good === -1) continue;

    used.add(subjects[good]);
    const type = (await kb.types([subjects[good]]))[0].at(0)?.id;
    (types.filter((other) => other === type).length < MOST_OF_ONE_TYPE ? varied : spare).push(
      questions[good],
    );
    if (type !== undefined) types.push(type);
    if (varied.length === MOST_EXAMPLES) break;
  }
  return [...varied, ...spare].slice(0, MOST_EXAMPLES);
}

function wording({ id, label }: Predicate, name: string): string {
  // Of "people/person/place_of_birth", people say only the last part.
  const words = label === labelOf(id) ? labelOf(id.replace(/^.*\/(?=.)/, '')) : label;
  const phrase = words.replace(/^(is|has) /, '');
  if (/ (of|in|by|to|on|at|for|from|with)$/.test(phrase)) return `what is ${name} ${phrase}?`;
  return `what ${/[^sui]s$/.test(phrase) ? 'are' : 'is'} the ${phrase} of ${name}?`;
}
