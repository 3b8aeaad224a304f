import type { Vocabulary } from '@kbqa/bayesian-bilstm/fused';
import type { Candidate, PathInventory, QuestionReader } from '@kbqa/candidate-gen';
import { invert, type Path } from '@kbqa/kb-index';
import { createRandom, type Random } from '@kbqa/training';
import { encode } from './encoding.js';
import type { Lesson } from './lessons.js';
import type { Settings } from './settings.js';
import type { Example } from './training-step.js';

const LESSONS_AT_ONCE = 128;
/** Wrong candidates beyond this many add little to a lesson, and cost memory. */
const MOST_CANDIDATES = 20;
/** A subject with fewer paths than this borrows some. */
const FEW_PATHS = 6;
const PEERS_OF_A_STEP = 30;

export interface ExampleOptions {
  reader: QuestionReader;
  vocabulary: Vocabulary;
  settings: Settings;
  /** Given for training, where wrong candidates are added and thinned at random. */
  random?: Random;
  onProgress?: (done: number, total: number) => void | Promise<void>;
}

/** Each lesson's candidates, features and right cells. A lesson with no candidate gives nothing. */
export async function examplesOf(
  lessons: readonly Lesson[],
  options: ExampleOptions,
): Promise<(Example | undefined)[]> {
  const { reader, vocabulary, settings, random, onProgress } = options;
  const { paths } = reader.options;
  const peers = random && settings.addedNegatives ? await pathsOfPeers(lessons, reader) : undefined;
  const examples: (Example | undefined)[] = [];

  for (let first = 0; first < lessons.length; first += LESSONS_AT_ONCE) {
    await onProgress?.(first, lessons.length);
    const some = lessons.slice(first, first + LESSONS_AT_ONCE);
    const questions = some.map(({ question }) => question);
    const rightPaths = some.map(({ meaning }) => meaning && paths.indexOf(meaning.path));
    const isRight =
      (at: number) =>
      ({ entity, namesakes, path }: Candidate): boolean => {
        const subject = some[at].meaning?.subject;
        const isOfSubject = namesakes ? namesakes.includes(subject!) : entity === subject;
        return isOfSubject && paths.indexOf(path) === rightPaths[at];
      };
    // No encoder can rank them yet, so of thousands of candidates the right one and a random draw are kept.
    const byLot = (candidates: Candidate[], at: number): number[] => {
      const [lot, isOwn] = [createRandom(first + at), isRight(at)];
      return candidates.map((candidate) => (isOwn(candidate) ? 1 : lot.next()));
    };

    const found = (await reader.candidates(questions, byLot)).map((candidates, at) => {
      if (!random) return candidates;
      const right = candidates.find(isRight(at));
      const borrowed = right && peers?.get(right.path[0]);
      if (right && borrowed?.length) borrowPaths(candidates, right, random.pick(borrowed), random);
      if (right && peers) addReversal(candidates, right, paths);
      return settings.features.length > 0 ? thin(candidates, isRight(at), random) : candidates;
    });
    (await reader.describe(questions, found)).forEach((set, at) => {
      const right = [...set.candidates.keys()].filter((cell) => isRight(at)(set.candidates[cell]));
      examples.push(
        set.candidates.length > 0
          ? { ...encode(set, vocabulary, paths, settings), features: set.features, priors: set.priors, right }
          : undefined,
      );
    });
  }
  return examples;
}

/** For each first step that a lesson takes, the paths of some subjects that have that step and many more. */
async function pathsOfPeers(
  lessons: readonly Lesson[],
  { kb, options }: QuestionReader,
): Promise<Map<string, Path[][]>> {
  const peers = new Map<string, Path[][]>();
  for (const step of new Set(lessons.flatMap(({ meaning }) => meaning?.path.slice(0, 1) ?? []))) {
    const steps = await kb.steps(await kb.subjects(step, PEERS_OF_A_STEP));
    const paths = steps.map((each) => options.paths.startingWith(each));
    peers.set(
      step,
      paths.filter(({ length }) => length > 1),
    );
  }
  return peers;
}

/** Few subjects have both a step and its inverse, yet the model must learn from word order which is meant. */
function addReversal(candidates: Candidate[], right: Candidate, inventory: PathInventory): void {
  const at = right.path.length === 1 ? inventory.indexOf([invert(right.path[0])]) : -1;
  const path = inventory.paths[at];
  if (at !== -1 && !candidates.some((each) => each.path === path && each.entity === right.entity))
    candidates.push({ ...right, path });
}

function borrowPaths(
  candidates: Candidate[],
  right: Candidate,
  paths: readonly Path[],
  random: Random,
): void {
  const own = candidates.filter(
    ({ entity, mention }) => entity === right.entity && mention === right.mention,
  );
  if (own.length >= FEW_PATHS) return;
  const others = random.shuffle(paths.filter((path) => !own.some((candidate) => candidate.path === path)));
  for (const path of others.slice(0, FEW_PATHS)) candidates.push({ ...right, path });
}

/** Drops wrong candidates at random, those of other mentions first, since they are the easiest to tell. */
function thin(
  candidates: Candidate[],
  isRight: (candidate: Candidate) => boolean,
  random: Random,
): Candidate[] {
  if (candidates.length <= MOST_CANDIDATES) return candidates;
  const mention = candidates.find(isRight)?.mention;
  const close = candidates.filter((candidate) => candidate.mention === mention).length;
  const room = Math.max(MOST_CANDIDATES - close, MOST_CANDIDATES / 4);
  const [closeShare, farShare] = [MOST_CANDIDATES / close, room / (candidates.length - close)];
  return candidates.filter(
    (candidate) =>
      isRight(candidate) || random.next() < (candidate.mention === mention ? closeShare : farShare),
  );
}
