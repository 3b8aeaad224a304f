import { pathKey, type KnowledgeBase, type LabelledQuestion, type Path, type Query } from '@kbqa/kb-index';
import { exactMentions } from './mention-finder.js';
import { givesAnswers, pathsFrom, stepsInto } from './path-search.js';
import { contains, contextOf, lengthOf, parseQuestion } from './question.js';

/** A full search can cross hubs, so only this many questions that no known path answers get one. */
const MOST_SEARCHES = 400;
const MOST_SUBJECTS = 16;

export interface LabelOptions {
  /** The most steps in a path. The default is 3. */
  hops?: number;
  onProgress?: (done: number, total: number) => void | Promise<void>;
}

/** A reading that gives a pair's answers, with the wording around its mention. */
interface Explanation extends Query {
  context: string[];
}

/** A question with answers, but no subject or path. */
export const isPair = ({ subject, path, answers }: LabelledQuestion): boolean =>
  subject === '' && path.length === 0 && answers.length > 0;

/**
 * Gives each question and answer pair the subject and path that lead to just its answers. Where several do, it picks
 * the path that most often works for questions with the same words. Other questions come back as they are.
 */
export async function labelFromAnswers(
  kb: KnowledgeBase,
  questions: readonly LabelledQuestion[],
  options: LabelOptions = {},
): Promise<LabelledQuestion[]> {
  const { hops = 3, onProgress } = options;
  const pairs = questions.filter(isPair);
  const known = new Map<string, Path>();
  const explanations = new Map<LabelledQuestion, Explanation[]>();
  const pathsTried = new Map<LabelledQuestion, number>();
  let searches = 0;

  // The second round tries each pair on the paths that later pairs brought to light.
  for (const round of [0, 1]) {
    for (const [at, pair] of pairs.entries()) {
      if (at % 200 === 0) await onProgress?.(round * pairs.length + at, 2 * pairs.length);
      const untried = [...known.values()].slice(pathsTried.get(pair) ?? 0);
      if (round === 1 && untried.length === 0) continue;
      const subjects = subjectsOf(pair, kb);
      const lastSteps = await stepsInto(pair.answers[0], kb);
      const explain = async (candidates: Explanation[]): Promise<Explanation[]> => {
        const values = await kb.follow(candidates);
        return candidates.filter((_, candidate) => givesAnswers(values[candidate], pair.answers));
      };

      const fitting = untried.filter((path) => lastSteps.has(path[path.length - 1]));
      let found = await explain(subjects.flatMap((subject) => fitting.map((path) => ({ ...subject, path }))));
      if (round === 0 && found.length === 0 && lastSteps.size > 0 && searches++ < MOST_SEARCHES) {
        const queries = await Promise.all(
          subjects.map(({ subject }) => pathsFrom(subject, lastSteps, hops, kb)),
        );
        found = await explain(
          queries.flatMap((each, subject) => each.map((query) => ({ ...subjects[subject], ...query }))),
        );
        for (const { path } of found) known.set(pathKey(path), path);
      }
      pathsTried.set(pair, known.size);
      explanations.set(pair, [...(explanations.get(pair) ?? []), ...found]);
    }
  }

  const support = supportOf([...explanations.values()]);
  return questions.map((question) => {
    const best = explanations.get(question)?.toSorted((a, b) => support(b) - support(a))[0];
    return best ? { ...question, subject: kb.value(best.subject).id, path: best.path } : question;
  });
}

/** The entities of the question's names, longest name first, without names that lie inside others. */
function subjectsOf(pair: LabelledQuestion, { names }: KnowledgeBase): Omit<Explanation, 'path'>[] {
  const question = parseQuestion(pair.question);
  const mentions = exactMentions(question, names).sort((a, b) => lengthOf(b) - lengthOf(a));
  return mentions
    .filter(
      (inner) => !mentions.some((outer) => lengthOf(outer) > lengthOf(inner) + 1 && contains(outer, inner)),
    )
    .flatMap((mention) =>
      Array.from(names.entities(mention.name), (subject) => ({
        subject,
        context: contextOf(question.stems, mention),
      })),
    )
    .slice(0, MOST_SUBJECTS);
}

/** Scores an explanation by how reliably its path explains the pairs that share its wording, word pairs and words. */
function supportOf(pairs: readonly Explanation[][]): (explanation: Explanation) => number {
  const cuesOf = ({ context }: Explanation): string[] => [
    context.join(' '),
    ...context.slice(1).map((word, at) => `${context[at]} ${word}`),
    ...context,
  ];
  const counts = new Map<string, number>();
  for (const explanations of pairs) {
    const keys = explanations.flatMap((each) =>
      cuesOf(each).flatMap((cue) => [cue, `${cue}\n${pathKey(each.path)}`]),
    );
    for (const key of new Set(keys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return (explanation) => {
    const key = pathKey(explanation.path);
    const shares = cuesOf(explanation).map(
      (cue) => (counts.get(`${cue}\n${key}`) ?? 0) / ((counts.get(cue) ?? 0) + 1),
    );
    // Of equals, the shorter path is the likelier meaning.
    return (
      shares[0] +
      shares.reduce((sum, share) => sum + share, 0) / shares.length -
      0.01 * explanation.path.length
    );
  };
}
