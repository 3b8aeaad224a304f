import type { Path } from '@kbqa/kb-index';
import type { Mention } from './mention.js';
import { isOperator } from './operators.js';
import { Role, rolesOf, type PathEntry, type Phrasebook, type StepEntry } from './phrasebook.js';
import { countCue, isCircumstance } from './question-form.js';
import { within, type Question, type Span } from './question.js';
import type { StemUsage, Usage } from './usage.js';

/** How many questions' worth of belief goes to a word being no commoner with a step than elsewhere. */
const SMOOTHING = 5;
/** An operator must be this usual in a step's labelled questions to count as a way of asking for it. */
const LEAST_OPERATOR_SHARE = 0.02;

/** How one step accounts for each word of a question. */
export interface StepAccount {
  entry: StepEntry;
  roles: number[];
  /** The log of how much likelier each word is in this step's labelled questions than in all. */
  fit: number[];
}

export interface PathAccount {
  entry: PathEntry;
  steps: StepAccount[];
  /** Over all its steps. */
  roles: number[];
  fit: number[];
}

/** The role of every word of one question under each path. Candidates share paths, so each is worked out once. */
export class WordAccounts {
  /** Words that need no explaining. */
  readonly harmless: boolean[];
  /** Each word's statistics as part of a mention. */
  readonly mentionStems: StemUsage[];
  readonly operators: boolean[];
  readonly countCue: Span | undefined;
  readonly hasCircumstance: boolean;
  private readonly stems: StemUsage[];
  private readonly steps = new Map<StepEntry, StepAccount>();
  private readonly paths = new Map<Path, PathAccount>();

  constructor(
    readonly question: Question,
    /** Every mention in the question. */
    readonly mentions: readonly Mention[],
    readonly usage: Usage,
    readonly phrasebook: Phrasebook,
    /** For a yes or no question, the steps that leave each mention's entities. */
    readonly stepsOfMentions?: ReadonlyMap<Mention, ReadonlySet<string>>,
  ) {
    const { words, stems } = question;
    this.stems = stems.map((stem) => usage.stem(stem, 'context'));
    this.mentionStems = stems.map((stem) => usage.stem(stem, 'mention'));
    this.operators = words.map(isOperator);
    this.hasCircumstance = words.some(isCircumstance);
    this.countCue = countCue(question, phrasebook.harmless);

    this.harmless = words.map(
      (word, at) =>
        (this.countCue !== undefined && within(at, this.countCue)) ||
        (word === 'world' && words[at - 1] === 'the' && words[at - 2] === 'in') ||
        (!this.operators[at] && (phrasebook.harmless.has(word) || usage.isEverywhere(this.stems[at]))),
    );
  }

  ofPath(path: Path): PathAccount {
    let account = this.paths.get(path);
    if (!account) {
      const entry = this.phrasebook.path(path);
      const steps = entry.steps.map((step) => this.ofStep(step));
      let { roles, fit } = steps[0];
      for (const step of steps.slice(1)) {
        roles = roles.map((role, at) => role | step.roles[at]);
        fit = fit.map((ratio, at) => Math.max(ratio, step.fit[at]));
      }
      this.paths.set(path, (account = { entry, steps, roles, fit }));
    }
    return account;
  }

  private ofStep(entry: StepEntry): StepAccount {
    let account = this.steps.get(entry);
    if (!account) {
      const roles = rolesOf(this.question, entry);
      const questions = this.usage.timesOfStep(entry.key);
      const fit = this.stems.map((stem, at) => {
        if (stem.count === 0 || questions === 0 || this.harmless[at]) return 0;
        const together = this.usage.timesTogether(stem, entry.key);
        if (together > (this.operators[at] ? LEAST_OPERATOR_SHARE * questions : 0))
          roles[at] |= Role.labelled;
        return fitOf(stem, together, questions);
      });
      this.steps.set(entry, (account = { entry, roles, fit }));
    }
    return account;
  }
}

export const fitOf = ({ share }: StemUsage, together: number, questions: number): number =>
  Math.log((together / share + SMOOTHING) / (questions + SMOOTHING));
