import { words, type Awaitable, type Entity, type KnowledgeBase } from '@kbqa/kb-index';
import { createCandidateGenerator, type Candidate, type CandidateGenerator } from './candidate-generator.js';
import { spread } from './crowds.js';
import { featureNames, featuresOf, type FeatureGroup } from './features.js';
import { exactMentions, findMentions } from './mention-finder.js';
import type { Mention, NamedMention } from './mention.js';
import { isTooWide, narrow } from './narrowing.js';
import type { PathInventory } from './path-inventory.js';
import { Phrasebook, type Glossary } from './phrasebook.js';
import { priorsOf } from './priors.js';
import { isYesOrNo } from './question-form.js';
import type { Question } from './question.js';
import type { Sighting, Usage } from './usage.js';
import { WordAccounts } from './word-accounts.js';

export interface ReaderOptions {
  paths: PathInventory;
  usage: Usage;
  glossary?: Glossary;
  /** `n-gram` is the paper's. `plausible` drops unlikely mentions, and `forgiving` also adds inexact ones. */
  matching: 'n-gram' | 'plausible' | 'forgiving';
  features: readonly FeatureGroup[];
  /** The power of its number of facts by which an entity is favoured over its namesakes. */
  factCountPrior: number;
  /** Replaces or wraps the built-in generator. */
  candidateGenerator?: (builtIn: CandidateGenerator, kb: KnowledgeBase) => CandidateGenerator;
}

const MOST_OBJECTS = 64;

/** All that a scorer needs to know of one question. */
export interface CandidateSet {
  question: Question;
  candidates: Candidate[];
  /** One row for each candidate. */
  features: Float32Array;
  /** Each candidate's log prior. */
  priors: number[];
  accounts: WordAccounts;
}

/** Takes questions to their candidates, and candidates to their features. */
export class QuestionReader {
  /** Training questions, each of which is left out of the statistics while it is read. */
  readonly sightings = new WeakMap<Question, Sighting>();
  private readonly generate: CandidateGenerator;
  private readonly typed: boolean;
  private readonly columns: readonly string[];

  constructor(
    readonly kb: KnowledgeBase,
    readonly options: ReaderOptions,
    readonly phrasebook = new Phrasebook(kb, options.glossary),
  ) {
    const { paths, usage, matching, factCountPrior, candidateGenerator } = options;
    this.columns = featureNames(options.features);
    this.typed = kb.predicates.some(({ givesType }) => givesType);
    const finding = { usage, harmless: this.phrasebook.harmless, forgiving: matching === 'forgiving' };
    const find = (question: Question): NamedMention[] =>
      usage.without(this.sightings.get(question), () => findMentions(question, kb.names, finding));
    const builtIn = createCandidateGenerator(kb, {
      paths,
      findMentions: matching === 'n-gram' ? undefined : find,
      qualifiers: finding.forgiving,
      mostFactsFirst: factCountPrior > 0,
    });
    this.generate = candidateGenerator?.(builtIn, kb) ?? builtIn;
  }

  /**
   * Each question's candidates. The model has learned only its own paths, so any other is dropped.
   * Where there are thousands, only those that `quickScores` puts first are kept.
   */
  async candidates(
    questions: readonly Question[],
    quickScores?: (candidates: Candidate[], position: number) => Awaitable<ArrayLike<number>>,
  ): Promise<Candidate[][]> {
    const { paths, candidateGenerator } = this.options;
    const found: Candidate[][] = [];
    for (const all of await this.generate(questions)) {
      const candidates = candidateGenerator ? all.filter(({ path }) => paths.indexOf(path) !== -1) : all;
      const scores = quickScores && isTooWide(candidates) && (await quickScores(candidates, found.length));
      found.push(scores ? narrow(candidates, scores) : spread(candidates));
    }
    return found;
  }

  async describe(questions: readonly Question[], found: readonly Candidate[][]): Promise<CandidateSet[]> {
    const { usage, features: groups, factCountPrior } = this.options;
    const { names } = this.kb;
    const wanted = this.typed || factCountPrior > 0;
    const entities = wanted ? [...new Set(found.flatMap((each) => each.map(({ entity }) => entity)))] : [];
    const types = await this.types(entities);
    const counts = factCountPrior > 0 ? await this.kb.factCounts(entities) : [];
    const facts = new Map(counts.map((count, at) => [entities[at], count]));

    const mentions = questions.map((question, at) => [
      ...new Set<Mention>([
        ...found[at].map(({ mention }) => mention),
        ...(isYesOrNo(question) ? exactMentions(question, names) : []),
      ]),
    ]);
    const steps = await Promise.all(
      questions.map(async (question, at) => (isYesOrNo(question) ? this.stepsOf(mentions[at]) : undefined)),
    );

    return questions.map((question, at) =>
      usage.without(this.sightings.get(question), () => {
        const candidates = found[at];

        const accounts = new WordAccounts(question, mentions[at], usage, this.phrasebook, steps[at]);
        const features = featuresOf(candidates, accounts, { groups, names, usage, types });
        const priors = priorsOf(candidates, accounts, {
          features,
          columns: this.columns,
          facts,
          factCountPrior,
        });
        return { question, candidates, features, accounts, priors };
      }),
    );
  }

  private async stepsOf(mentions: readonly Mention[]): Promise<Map<Mention, Set<string>>> {
    const entities = mentions.map(({ name }) =>
      name === undefined ? [] : Array.from(this.kb.names.entities(name)).slice(0, MOST_OBJECTS),
    );
    const steps = await this.kb.steps(entities.flat());
    return new Map(
      mentions.map((mention, at) => [mention, new Set(steps.splice(0, entities[at].length).flat())]),
    );
  }

  /** The names of each entity's types, as folded words. */
  async types(entities: readonly Entity[]): Promise<Map<Entity, string[]>> {
    const types = this.typed ? await this.kb.types(entities) : [];
    return new Map(
      types.map((values, at) => [entities[at], values.map(({ name }) => words(name).join(' '))]),
    );
  }
}
