import { type Evidence, type Given, type Proposal, type Reading } from '@kbqa/answerer';
import {
  accountOf,
  offsetsOf,
  plausibility,
  textOf,
  type Candidate,
  type CandidateSet,
  type Question,
  type QuestionReader,
} from '@kbqa/candidate-gen';
import { rank, selectCells, shortlist } from '@kbqa/joint-scorer';
import { InputError, pathKey } from '@kbqa/kb-index';
import type { Adviser } from './adviser.js';
import { encode } from './encoding.js';
import { readable } from './readable.js';
import { sample, withOffsets, type MeanScores, type Sampled } from './sampling.js';
import type { Asked, Scorer, Scoring } from './scorer.js';
import { signalsOf, uncertaintyOf, type Field } from './signals.js';
import { Views, type View } from './views.js';

/**
 * A remote store is best asked about many questions at once. With local facts a batch stays small enough to die
 * young, or the garbage collector would take its objects for lasting ones, and pause longer from then on.
 */
const QUESTIONS_AT_ONCE = { local: 16, remote: 256 };
/** Runners-up are listed while they are likely, and the first few even when they are not. */
const READINGS = { least: 2, most: 12, likely: 0.01 };
/** Below this plausibility a mention is probably just a word that happens to be a name. */
const NAME_PLAUSIBILITY = 0.3;

/** All that is known of a question before it has a confidence. */
export interface Finding {
  field: Field;
  set: CandidateSet;
  sampled: Sampled;
  evidence: Omit<Evidence, 'confidence' | 'calibrated'>;
  signals: number[];
  /** Whether the question is about a predicate that is not allowed. */
  isHidden?: boolean;
}

/** What narrows down the readings of a question. */
export interface Scope extends Given {
  view?: View;
}

/** Question → candidates → sampled scores → readings. */
export class Inference {
  readonly views: Views;

  constructor(
    readonly reader: QuestionReader,
    readonly scorer: Scorer,
    readonly adviser?: Adviser,
  ) {
    this.views = new Views(reader);
  }

  /** Makes something of each question's finding, a batch at a time. A question with no candidate has no finding. */
  async examine<Result>(
    texts: readonly string[],
    conclude: (text: string, finding: Finding | undefined, position: number) => Result,
    scope: Scope = {},
  ): Promise<Result[]> {
    const results: Result[] = [];
    const batchSize = QUESTIONS_AT_ONCE[this.reader.kb.isLocal ? 'local' : 'remote'];
    for (let first = 0; first < texts.length; first += batchSize) {
      const some = texts.slice(first, first + batchSize);
      const findings = await this.run(some.map(readable), scope);
      findings.forEach((finding, at) => results.push(conclude(some[at], finding, first + at)));
    }
    return results;
  }

  private async run(
    questions: readonly Question[],
    { view: { reader, resolver, allows } = this.views.whole, subject, reading }: Scope,
  ): Promise<(Finding | undefined)[]> {
    const byEncoders = async (candidates: Candidate[], at: number): Promise<number[]> =>
      (await this.scorer.score([this.encoded(questions[at], candidates)], reader)).encoderScores[0];
    // What the caller has picked must not be narrowed away.
    let found = await reader.candidates(
      questions,
      subject === undefined && !reading ? byEncoders : undefined,
    );
    if (subject !== undefined) found = found.map((candidates) => this.about(candidates, subject));
    if (reading) found = found.map((candidates) => this.keepPicked(candidates, reading, allows));
    const live = [...questions.keys()].filter((position) => found[position].length > 0);
    const findings = new Array<Finding | undefined>(questions.length).fill(undefined);
    if (live.length === 0) return findings;

    const { scoring, fields, sets, scores } = await this.scoreAtMean(
      reader,
      live.map((at) => ({ question: questions[at], candidates: found[at] })),
    );
    const samples = sample(scoring, scores, this.scorer.settings);
    const readings = await resolver.resolve(sets.map((set, at) => this.propose(set, samples[at])));
    live.forEach((position, at) => {
      const finding = this.conclude(fields[at], sets[at], samples[at], readings[at]);
      findings[position] = withoutHidden(finding, allows);
    });
    return findings;
  }

  /** The encoders go first, since features cost more and only the candidates that they leave need any. */
  private async scoreAtMean(
    reader: QuestionReader,
    questions: readonly Pick<CandidateSet, 'question' | 'candidates'>[],
  ): Promise<{ scoring: Scoring; fields: Field[]; sets: CandidateSet[]; scores: MeanScores[] }> {
    const { scorer } = this;
    const { settings } = scorer;
    const asked = questions.map(({ question, candidates }) => this.encoded(question, candidates));
    const scoring = await scorer.score(asked, reader);
    const { encoderScores } = scoring;
    // An adviser may know better than the encoders, so it sees every candidate.
    const margin = this.adviser ? Infinity : (settings.shortlistMargin ?? Infinity);
    const kept = asked.map(({ cells }, at) => shortlist(encoderScores[at], cells.contexts, margin));
    const sets = await reader.describe(
      questions.map(({ question }) => question),
      questions.map(({ candidates }, at) => kept[at].map((cell) => candidates[cell])),
    );
    const allBonuses = scorer.bonuses(sets);
    let next = 0;
    const scores = kept.map((places, at): MeanScores => {
      const bonuses = places.map(() => allBonuses[next++]);
      const scores = places.map((place, cell) => encoderScores[at][place] + bonuses[cell]);
      return { cells: selectCells(asked[at].cells, places), places, scores, bonuses };
    });
    const advice = await this.adviser?.advise(
      sets,
      scores.map((each) => each.scores),
    );
    const fields = questions.map(({ candidates }, at) => ({ candidates, encoderScores: encoderScores[at] }));
    return {
      scoring,
      fields,
      sets,
      scores: advice ? scores.map((each, at) => withOffsets(each, advice[at])) : scores,
    };
  }

  private encoded(question: Question, candidates: Candidate[]): Asked {
    const { vocabulary, settings } = this.scorer;
    const { contexts, cells } = encode(
      { question, candidates },
      vocabulary,
      this.reader.options.paths,
      settings,
    );
    return { question, candidates, contexts, cells };
  }

  private conclude(field: Field, set: CandidateSet, sampled: Sampled, readings: Reading[]): Finding {
    const { usage, glossary } = this.reader.options;
    const { question, candidates, accounts } = set;
    const { ranking } = sampled;
    const best = candidates[ranking.readings[0].cell];
    const { unexplained, unsupported, counting } = accountOf(best, accounts);
    const miscounted = counting.filter(({ values }) => readings[0].total > 0 && readings[0].total !== values);
    // With no wordings to go by, as in the paper, every word would be left over.
    const typed = (positions: number[]): string[] =>
      glossary ? positions.map((start) => textOf(question, { start, end: start + 1 })) : [];
    const measures = uncertaintyOf(sampled);
    const evidence = {
      question: question.text,
      readings,
      uncertainty: { model: measures.um, data: measures.ud },
      samples: ranking.samples,
      none: ranking.none,
      namesEntity:
        best.mention.match !== 'partial' && plausibility(question, best.mention, usage) >= NAME_PLAUSIBILITY,
      unexplained: typed(unexplained),
      unsupported: typed([...unsupported, ...miscounted.map(({ at }) => at)]),
    };
    return {
      field,
      set,
      sampled,
      evidence,
      signals: signalsOf(field, set, sampled, readings, measures, usage),
    };
  }

  /** The best cell with dropout off. */
  bestAtMean({ scores, cells }: MeanScores): number {
    return rank(scores, cells, this.scorer.settings).readings[0].cell;
  }

  dispose(): void {
    this.scorer.dispose();
  }

  private about(candidates: Candidate[], subject: string): Candidate[] {
    return candidates.filter(({ entity }) => this.reader.kb.value(entity).id === subject);
  }

  private keepPicked(
    candidates: Candidate[],
    { subject, path }: NonNullable<Given['reading']>,
    allows: View['allows'],
  ): Candidate[] {
    const key = pathKey(path);
    const kept = this.about(candidates, subject.id).filter((each) => pathKey(each.path) === key);
    if (kept.length === 0 || !allows(path)) {
      throw new InputError(
        `"${subject.id}" with "${path.join(' ')}" is not a reading of this question. Pick one from its answer.`,
      );
    }
    return kept;
  }

  private propose({ question, candidates, accounts }: CandidateSet, { ranking }: Sampled): Proposal[] {
    const listed = ranking.readings.filter(
      ({ probability }, place) =>
        place < READINGS.least || (place < READINGS.most && probability >= READINGS.likely),
    );
    return listed.map(({ cell, probability }) => {
      const { entity, path, mention } = candidates[cell];
      const { kind, object } = accountOf(candidates[cell], accounts);
      const objects =
        object?.name === undefined ? undefined : Array.from(this.reader.kb.names.entities(object.name));
      return { subject: entity, path, probability, kind, objects, mention: offsetsOf(question, mention) };
    });
  }
}

function withoutHidden(finding: Finding, allows: View['allows']): Finding {
  const { evidence } = finding;
  const isHidden = !allows(evidence.readings[0].path);
  const readings = evidence.readings.filter(({ path }) => allows(path));
  if (readings.length === evidence.readings.length) return finding;
  return { ...finding, evidence: { ...evidence, readings }, isHidden };
}
