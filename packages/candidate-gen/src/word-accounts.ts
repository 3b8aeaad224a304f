import { invert, type Path } from '@kbqa/kb-index';
import type { Candidate } from './candidate-generator.js';
import type { Mention } from './mention.js';
import { isNegation, isOperator, standsForOne } from './operators.js';
import { Role, rolesOf, type PathEntry, type Phrasebook, type StepEntry } from './phrasebook.js';
import { asksForDescription, bareWording, countCue, hasCircumstance } from './question-form.js';
import { lengthOf, overlaps, within, type Question, type Span } from './question.js';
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

/** What a candidate makes of the question's words. */
export interface Account {
  kind: 'values' | 'count' | 'boolean' | 'description';
  /** In a yes or no question, the value that is asked about. */
  object?: Mention;
  /** The positions of content words that nothing accounts for. */
  unexplained: number[];
  /** Those of them that ask for more than a look-up, or for one more step. */
  unsupported: number[];
  /** Words such as "main", or "highest" in a chain, that are accounted for only if there is just one value. */
  singular: number[];
}

/** Accounts for every word of one question, under each of its candidates. */
export class WordAccounts {
  /** Words that need no explaining. */
  readonly harmless: boolean[];
  /** Each word's statistics as part of a mention. */
  readonly mentionStems: StemUsage[];
  private readonly operators: boolean[];
  private readonly stems: StemUsage[];
  private readonly countCue: Span | undefined;

  private readonly hasCircumstance: boolean;
  private readonly steps = new Map<StepEntry, StepAccount>();
  private readonly paths = new Map<Path, PathAccount>();

  constructor(
    readonly question: Question,
    /** Every mention in the question. */
    readonly mentions: readonly Mention[],
    private readonly usage: Usage,
    private readonly phrasebook: Phrasebook,
    /** For a yes or no question, the steps that leave each mention's entities. */
    private readonly stepsOfMentions?: ReadonlyMap<Mention, ReadonlySet<string>>,
  ) {
    const { words, stems } = question;
    this.stems = stems.map((stem) => usage.stem(stem, 'context'));
    this.mentionStems = stems.map((stem) => usage.stem(stem, 'mention'));
    this.operators = words.map(isOperator);
    this.hasCircumstance = hasCircumstance(question);
    this.countCue = countCue(question, phrasebook.harmless);

    this.harmless = words.map(
      (word, at) =>
        (this.countCue !== undefined && within(at, this.countCue)) ||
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

  of(candidate: Candidate): Account {
    const { mention, path } = candidate;
    const { roles, entry, steps } = this.ofPath(path);
    const object = this.stepsOfMentions && path.length > 0 ? this.objectBeside(candidate, roles) : undefined;
    const isFree = (at: number): boolean =>
      within(at, mention) ? (mention.strangers?.includes(at) ?? false) : !(object && within(at, object));
    const unexplained: number[] = [];

    const singular: number[] = [];
    for (let at = 0; at < roles.length; at++) {
      if (this.harmless[at] || !isFree(at)) continue;
      const word = this.question.words[at];
      if (roles[at] === 0 && standsForOne(word, entry.valueKind)) singular.push(at);
      else if (roles[at] === 0 || this.isSurplus(at, mention, steps)) unexplained.push(at);
      else if (this.operators[at] && path.length > 1) singular.push(at);
    }
    const guess = this.unfoundedGuess(candidate);
    if (guess !== undefined && !unexplained.includes(guess)) unexplained.push(guess);
    const counted = this.countCue && !overlaps(this.countCue, mention) && entry.valueKind !== 'number';

    // Dates and flags are never what is counted, and "how many chai" asks for an amount of chai, not of its values.
    const ofSubject =
      counted && this.countCue.end === mention.start && !(roles[mention.end] & Role.valueType);
    if (counted && (ofSubject || entry.valueKind === 'date' || entry.valueKind === 'boolean'))
      unexplained.push(this.countCue.end - 1);
    const kind = path.length === 0 ? 'description' : object ? 'boolean' : counted ? 'count' : 'values';
    return {
      kind,
      object,
      unexplained,
      unsupported: unexplained.filter((at) => this.operators[at] || (roles[at] & Role.own) !== 0),
      singular,
    };
  }

  /** Only a plain "what is X" or "tell me about X" asks for a description, and X must be more than a common word. */
  isStrayDescription(candidate: Candidate): boolean {
    const { path, mention } = candidate;
    if (path.length > 0) return false;
    const content = this.harmless.filter(
      (harmless, at) => !harmless && !isNegation(this.question.words[at]) && within(at, mention),
    ).length;
    const vague = content < (mention.match === 'partial' ? 2 : 1);
    return (
      vague ||
      !asksForDescription(this.question, mention, this.harmless) ||
      this.of(candidate).unexplained.length > 0
    );
  }

  /** The position of a "where", "when" or "how much" that is all there is to go by, if training never asked for the path so. */
  private unfoundedGuess({ mention, path }: Candidate): number | undefined {
    if (!this.hasCircumstance) return undefined;
    const { roles } = this.ofPath(path);
    const isFiller = (at: number): boolean =>
      this.phrasebook.harmless.has(this.question.words[at]) ||
      (roles[at] & ~Role.labelled) === Role.subjectType;
    const bare = bareWording(this.question, mention, isFiller);
    if (bare === undefined || this.usage.timesBare(bare, path) > 0) return undefined;
    return this.question.words.findLastIndex((word, at) => !within(at, mention) && bare.endsWith(` ${word}`));
  }

  /** A step accounts for its word once: "borders the state that borders" takes two steps. */
  private isSurplus(at: number, mention: Span, steps: readonly StepAccount[]): boolean {
    const { stems } = this.question;
    if (stems.indexOf(stems[at]) === at) return false;
    const named = Role.label | Role.own;
    if (steps.some(({ roles }) => roles[at] & (Role.subjectType | Role.valueType) && !(roles[at] & named)))
      return false;
    const earlier = stems.filter(
      (stem, other) => other < at && stem === stems[at] && !within(other, mention),
    );
    const taking = steps.filter(({ roles }) => roles[at] & named);
    return taking.length > 0 && earlier.length >= taking.length;
  }

  /** The longest other name that could be a value of the path, and is more than a wording of it. */
  private objectBeside({ mention: subject, path }: Candidate, roles: readonly number[]): Mention | undefined {
    const isFree = (role: number, at: number): boolean => (role & ~Role.labelled) === 0 && !this.harmless[at];
    return this.mentions
      .filter((other) => other.match !== 'partial' && !overlaps(other, subject))
      .filter((other) => this.stepsOfMentions?.get(other)?.has(invert(path[path.length - 1])))
      .filter((other) => roles.some((role, at) => within(at, other) && isFree(role, at)))
      .sort((a, b) => lengthOf(b) - lengthOf(a))
      .at(0);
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
