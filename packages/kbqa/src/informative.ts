import type { Answer } from '@kbqa/answerer';
import { words } from '@kbqa/kb-index';
import { recipeOf, type Model } from '@kbqa/pipeline';

/** A long log's answers are never all held at once. */
const QUESTIONS_AT_ONCE = 1024;
const CONFIDENCE_WEIGHT = 0.1;

interface Doubted {
  question: string;
  /** The question without the name that it asks about. One label teaches all questions of a wording. */
  wording: string;
  /** The words that the best reading does not account for. */
  unexplained: string[];
  doubt: number;
}

const plain = (question: string): string => words(question).join(' ');

/** Um is the doubt that labels can remove. Low confidence adds a little, since all weight samples can be wrong alike. */
const doubtOf = ({ uncertainty, confidence }: Answer): number =>
  uncertainty.model + CONFIDENCE_WEIGHT * (1 - confidence);

function wordingOf({ question, readings: [{ mention }] }: Answer): string {
  return `${plain(question.slice(0, mention.start))}\n${plain(question.slice(mention.end))}`;
}

function unlabelled(model: Model, questions: readonly string[]): string[] {
  const { train, valid, corrections } = recipeOf({ 'recipe.json': model.parts.recipe });
  const seen = new Set(['', ...[...train, ...valid, ...corrections].map(({ question }) => plain(question))]);
  return questions.filter((question) => {
    const key = plain(question);
    return !seen.has(key) && seen.add(key);
  });
}

/**
 * The most doubted questions tend to fail on the same few words. So this takes one question for each unexplained
 * word, starting with the word that causes the most doubt over the whole log.
 */
function oneForEachWord(byDoubt: readonly Doubted[]): Doubted[] {
  const causes = new Map<string, { doubt: number; example: Doubted }>();
  for (const each of byDoubt) {
    for (const word of each.unexplained) {
      const cause = causes.get(word) ?? { doubt: 0, example: each };
      cause.doubt += each.doubt / each.unexplained.length;
      causes.set(word, cause);
    }
  }
  const covered = new Set<string>();
  return [...causes]
    .sort(([, a], [, b]) => b.doubt - a.doubt)
    .flatMap(([word, { example }]) => {
      if (covered.has(word)) return [];
      for (const other of example.unexplained) covered.add(other);
      return [example];
    });
}

/** One question of each wording, then their repeats, and last the questions that name no entity. */
export async function byInformation(model: Model, questions: readonly string[]): Promise<string[]> {
  const fresh = unlabelled(model, questions);
  const doubted: Doubted[] = [];
  const nameless: string[] = [];
  for (let first = 0; first < fresh.length; first += QUESTIONS_AT_ONCE) {
    for (const answer of await model.askMany(fresh.slice(first, first + QUESTIONS_AT_ONCE))) {
      const { question, readings, unexplained } = answer;
      if (answer.doubt === 'no-entity' || readings.length === 0) nameless.push(question);
      else
        doubted.push({
          question,
          wording: wordingOf(answer),
          unexplained: unexplained.map(plain),
          doubt: doubtOf(answer),
        });
    }
  }
  doubted.sort((a, b) => b.doubt - a.doubt);
  const ranked = [...oneForEachWord(doubted), ...doubted];
  const wordings = new Set<string>();
  const distinct = ranked.filter(({ wording }) => !wordings.has(wording) && wordings.add(wording));
  return [...new Set([...distinct, ...ranked].map(({ question }) => question)), ...nameless];
}
