import type { Path } from '@kbqa/kb-index';
import { Answerable } from './answerable.js';
import { possibleChains, routesOf, singleSteps, type Route } from './chains.js';
import { finish, type Draft, type GeneratedQuestion } from './draft.js';
import { Random } from './random.js';
import type { Survey } from './survey.js';
import { Unanswerable } from './unanswerable.js';

export interface GenerateOptions {
  /** The default is `suggestedCount(survey, hops)`. */
  count?: number;
  /** The default is the survey's. */
  seed?: number;
  /** The longest chain, from 1 (the default) to 3. */
  hops?: number;
  /** The share of questions to decline. The default is 0.3. */
  declineShare?: number;
  /** Ask for these paths only, whatever `hops` is, and for no descriptions. */
  paths?: readonly Path[];
}

const DESCRIPTION_SHARE = 0.04;
const MOST_CHAIN_SHARE = 0.35;
/** How often a draw may fit no frame before it is given up. */
const TRIES = 30;

/** Enough questions to show each path in many wordings. */
export function suggestedCount(survey: Survey, hops = 1): number {
  const wanted = 80 * singleSteps(survey).length + 8 * possibleChains(survey, hops).length;
  return Math.min(Math.max(wanted, 5_000), 60_000);
}

/** Training questions, in random order and the same for the same seed. A graph with no named subject has none. */
export async function generateQuestions(
  survey: Survey,
  options: GenerateOptions = {},
): Promise<GeneratedQuestion[]> {
  const {
    hops = 1,
    seed = survey.seed,
    declineShare = 0.3,
    paths,
    count = suggestedCount(survey, hops),
  } = options;
  if (!Number.isInteger(count) || count < 0)
    throw new RangeError(`count must be a whole number, not ${count}.`);
  if (![1, 2, 3].includes(hops)) throw new RangeError(`hops must be 1, 2 or 3, not ${hops}.`);
  if (!(declineShare >= 0 && declineShare <= 1))
    throw new RangeError(`declineShare must be from 0 to 1, not ${declineShare}.`);

  const random = new Random(seed);
  const allSteps = singleSteps(survey);
  const wanted = new Set(paths?.filter((path) => path.length === 1).flat());
  const steps = paths ? allSteps.filter(({ path }) => wanted.has(path[0])) : allSteps;
  const known = (path: Path) => path.length > 1 && path.every((step) => survey.steps.has(step));
  const chains = await routesOf(survey, paths?.filter(known) ?? possibleChains(survey, hops), random);

  const answerable = new Answerable(survey, random);
  const longest = chains.reduce((most, { path }) => Math.max(most, path.length), hops);
  const unanswerable = new Unanswerable(survey, answerable, allSteps, longest, random);
  const drafts: Draft[] = [];
  /** Adds drafts until there are `total`, or until the writer keeps failing. */
  const writeUpTo = (total: number, write: (turn: number) => Draft | undefined) => {
    for (let turn = 0, failures = 0; drafts.length < total && failures < TRIES; turn++) {
      let draft: Draft | undefined;
      for (let tries = 0; tries < TRIES && !draft; tries++) draft = write(turn);
      if (draft) drafts.push(draft);
      failures = draft ? 0 : failures + 1;
    }
  };
  const inTurn = (routes: readonly Route[]) => {
    const order = random.shuffled(routes);
    return (turn: number) => (order.length > 0 ? answerable.question(order[turn % order.length]) : undefined);
  };

  writeUpTo(Math.round(count * declineShare), () => unanswerable.question());
  const positives = count - drafts.length;
  if (!paths)
    writeUpTo(drafts.length + Math.floor(positives * DESCRIPTION_SHARE), () => answerable.description());
  const chainShare =
    steps.length > 0 ? Math.min(MOST_CHAIN_SHARE, chains.length / (chains.length + 2 * steps.length)) : 1;
  writeUpTo(drafts.length + Math.floor(positives * chainShare), inTurn(chains));
  // People think of a chain through a nameless row as one step, and ask for it as often.
  const joins = chains.filter(({ path }) => path.length === 2 && survey.steps.get(path[0])?.endsNameless);
  writeUpTo(count, inTurn([...steps, ...joins]));
  return random.shuffled(drafts).map((draft) => finish(draft, random));
}
