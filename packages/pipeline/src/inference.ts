import { ReadingResolver, type AskOptions, type Evidence, type Proposal } from '@kbqa/answerer';
import {
  offsetsOf,
  plausibility,
  textOf,
  type Candidate,
  type CandidateSet,
  type Question,
  type QuestionReader,
} from '@kbqa/candidate-gen';
import { rank } from '@kbqa/joint-scorer';
import { InputError, pathKey } from '@kbqa/kb-index';
import { inputOf } from './encoding.js';
import type { Network } from './network.js';
import type { PathBank } from './path-bank.js';
import { sample, scoreAtMean, type MeanScores, type Sampled } from './sampling.js';
import { signalsOf, uncertaintyOf } from './signals.js';

/** Runners-up are listed while they are likely, and the first few even when they are not. */
const READINGS = { least: 2, most: 12, likely: 0.01 };
/** Below this plausibility a mention is probably just a word that happens to be a name. */
const NAME_PLAUSIBILITY = 0.3;

/** All that is known of a question before it has a confidence. */
export interface Finding {
  set: CandidateSet;
  sampled: Sampled;
  evidence: Omit<Evidence, 'confidence' | 'calibrated'>;
  signals: number[];
}

/** Question → candidates → sampled encodings → scores → readings. */
export class Inference {
  private readonly resolver: ReadingResolver;

  constructor(
    readonly reader: QuestionReader,
    readonly network: Network,
    readonly bank: PathBank,
  ) {
    this.resolver = new ReadingResolver(reader.kb);
  }

  /** Gives nothing for a question with no candidate. */
  async run(
    questions: readonly Question[],
    picked?: AskOptions['reading'],
  ): Promise<(Finding | undefined)[]> {
    const { reader, network, bank } = this;
    const { paths, usage } = reader.options;
    let found = await reader.candidates(questions);
    if (picked) found = found.map((candidates) => this.keepPicked(candidates, picked));
    const allSets = await reader.describe(questions, found);
    const sets = allSets.filter(({ candidates }) => candidates.length > 0);

    const inputs = sets.map((set) => inputOf(set, network.vocabulary, paths, network.settings));
    const samples = sample(network, bank, scoreAtMean(network, bank, inputs));
    const readings = await this.resolver.resolve(sets.map((set, at) => this.propose(set, samples[at])));

    let at = -1;
    return allSets.map((set) => {
      if (set.candidates.length === 0) return undefined;
      const sampled = samples[++at];
      const { question, candidates, accounts } = set;
      const best = candidates[sampled.ranking.readings[0].cell];
      const { unexplained, unsupported } = accounts.of(best);
      const typed = (start: number): string => textOf(question, { start, end: start + 1 });
      const measures = uncertaintyOf(sampled);
      const evidence = {
        question: question.text,
        readings: readings[at],
        uncertainty: { model: measures.um, data: measures.ud },
        none: sampled.ranking.none,
        namesEntity:
          best.mention.match !== 'partial' &&
          plausibility(question, best.mention, usage) >= NAME_PLAUSIBILITY,
        // With no wordings to go by, as in the paper, every word would be left over.
        unexplained: reader.options.glossary ? unexplained.map(typed) : [],
        unsupported: reader.options.glossary ? unsupported.map(typed) : [],
      };
      return { set, sampled, evidence, signals: signalsOf(set, sampled, readings[at], measures, usage) };
    });
  }

  /** The best cell with dropout off. */
  bestAtMean({ scores, input }: MeanScores): number {
    return rank(scores, input.cells, this.network.settings).readings[0].cell;
  }

  dispose(): void {
    this.bank.dispose();
    this.network.dispose();
  }

  private keepPicked(
    candidates: Candidate[],
    { subject, path }: NonNullable<AskOptions['reading']>,
  ): Candidate[] {
    const key = pathKey(path);
    const kept = candidates.filter(
      (each) => pathKey(each.path) === key && this.reader.kb.value(each.entity).id === subject.id,
    );
    if (kept.length === 0) {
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
      const { kind, object } = accounts.of(candidates[cell]);
      const objects =
        object?.name === undefined ? undefined : Array.from(this.reader.kb.names.entities(object.name));
      return { subject: entity, path, probability, kind, objects, mention: offsetsOf(question, mention) };
    });
  }
}
