import type { Answerable } from './answerable.js';
import { stepsAfter, type Route } from './chains.js';
import { SUBJECT, type Draft } from './draft.js';
import declines from './english/declines.json' with { type: 'json' };
import { stepDescriber } from './glossary-of.js';
import { isThing, kindWords } from './kind.js';
import { entryWordings, kindOf, lexicon, type LexiconEntry } from './lexicon.js';
import { memoize } from './memoize.js';
import { phrase, type Asked } from './phrasing.js';
import type { Random } from './random.js';
import type { Example } from './sample-graph.js';
import type { Survey } from './survey.js';
import { fillAny } from './template.js';
import { contentStems, harmless, modifiers, phraseList, wordList } from './vocabulary.js';
import { Rank, type Form } from './wording.js';

const nouns = phraseList(declines.nouns);
const verbs = phraseList(declines.verbs);
const adjectives = [...modifiers, ...wordList(declines.adjectives)];
const functionWords = [...harmless].slice(0, 60);

type Writer = (about: Example, route: Route) => string | undefined;

/** Writes questions that name a real entity, but that the knowledge base cannot answer. */
export class Unanswerable {
  readonly #absent: readonly LexiconEntry[];
  readonly #stemsOf: (step: string) => ReadonlySet<string>;
  readonly #stepsAfter = memoize((step: string) => stepsAfter(this.survey, step));
  readonly #wordingsOf = memoize((entry: LexiconEntry) => entryWordings(entry));
  readonly #writers: [weight: number, write: Writer][] = [
    [26, (about) => this.#absentProperty(this.#mention(about))],
    [12, (about) => this.#ask(this.#invented(), this.#mention(about))],
    [16, (about) => this.#wrongType(about)],
    [12, (about, route) => this.#modified(about, route)],
    [6, (about, route) => this.#qualified(about, route)],
    [9, (about, route) => this.#absentChain(about, route)],
    [5, (about, route) => this.#explanation(about, route)],
    [9, () => fillAny(declines.chat, { x: SUBJECT, noun: this.random.pick(nouns) }, this.random)],
    [5, () => this.#salad()],
  ];

  constructor(
    private readonly survey: Survey,
    private readonly answerable: Answerable,
    private readonly routes: readonly Route[],
    private readonly hops: number,
    private readonly random: Random,
  ) {
    this.#absent = lexicon.filter((entry) => !survey.present.has(entry));
    const describe = stepDescriber(survey);
    this.#stemsOf = memoize((step) => {
      const profile = survey.steps.get(step);
      return new Set(profile ? contentStems(Object.values(describe(profile)).flat().join(' ')) : []);
    });
  }

  question(): Draft | undefined {
    const route = this.random.pick(this.routes);
    const about = route && this.random.pick(route.examples);
    const text = about && this.random.weighted(this.#writers, ([weight]) => weight)?.[1](about, route);
    return text && !this.#mightBeAnswered(text, about)
      ? { text, kind: 'decline', about, path: [] }
      : undefined;
  }

  /** Whether some path, from the entity or from another of its name, accounts for every word. */
  #mightBeAnswered(text: string, about: Example): boolean {
    const explains = (step: string, stems: readonly string[], hops: number): boolean => {
      const left = stems.filter((stem) => !this.#stemsOf(step).has(stem));
      if (left.length === 0) return true;
      return hops > 1 && this.#stepsAfter(step).some((next) => explains(next, left, 1));
    };
    const stems = contentStems(text.replace(SUBJECT, ' '));
    return about.stepsOfName.some((step) => explains(step, stems, this.hops));
  }

  #mention(about: Example): string {
    return this.answerable.mention(about.types);
  }

  #ask(asked: Asked | undefined, x: string): string | undefined {
    const isCount = asked?.many && this.random.chance(0.12);
    return asked && phrase(isCount ? 'count' : 'values', asked, { x }, this.random);
  }

  #real(about: Example, { path }: Route): Asked | undefined {
    const profile = this.survey.steps.get(path[0]);
    return profile && this.answerable.asked(profile, [about]);
  }

  #absentProperty(x: string): string | undefined {
    const entry = this.random.pick(this.#absent);
    if (!entry) return undefined;
    const inverse = isThing(kindOf(entry)) && this.random.chance(0.25);
    const wordings = this.#wordingsOf(entry)[Number(inverse)].filter(({ rank }) => rank === Rank.lexicon);
    const wording = this.random.pick(wordings);
    const kind = inverse ? 'thing' : kindOf(entry);
    const type = this.random.pick(
      phraseList(inverse ? entry.subjects : (entry.values ?? kindWords[kind].types)),
    );
    return this.#ask(
      wording && { wording, kind, type, many: inverse || (isThing(kind) && this.random.chance(0.3)) },
      x,
    );
  }

  /** An ordinary noun or verb, as if it were a predicate. The values' type may be a real one. */
  #invented(): Asked {
    const { random } = this;
    const form = random.pick<Form>(['noun', 'noun', 'members', 'does', 'doneBy']) ?? 'noun';
    const text = random.pick(form === 'does' || form === 'doneBy' ? verbs : nouns) ?? '';
    const realTypes = random.pick(this.survey.examples)?.types ?? [];
    return {
      wording: { form, text, rank: Rank.own },
      kind:
        form === 'members'
          ? 'thing'
          : (random.pick(['thing', 'thing', 'person', 'place', 'date'] as const) ?? 'thing'),
      many: form === 'members' || random.chance(0.4),
      type: random.pick(random.chance(0.6) ? realTypes : nouns),
    };
  }

  #wrongType(about: Example): string | undefined {
    const profile = this.survey.steps.get(this.random.pick(this.routes)?.path[0] ?? '');
    if (!profile || about.types.some((type) => profile.subjectTypes.includes(type))) return undefined;
    return this.#ask(this.answerable.asked(profile, []), this.#mention(about));
  }

  /** "The former capital", "the capital budget", "which coastal states". */
  #modified(about: Example, route: Route): string | undefined {
    const asked = this.#real(about, route);
    if (!asked) return undefined;
    const { random } = this;
    const modify = (noun: string) =>
      random.chance(0.75)
        ? `${random.pick(random.chance(0.75) ? adjectives : nouns)} ${noun}`
        : `${noun} ${random.pick(nouns)}`;
    const { wording, type } = asked;
    const isNoun = ['noun', 'holder', 'members'].includes(wording.form);
    const changed = isNoun
      ? { wording: { ...wording, text: modify(wording.text) } }
      : { type: type && modify(type) };
    return this.#ask({ ...asked, ...changed }, this.#mention(about));
  }

  /** "The population of X during the war". */
  #qualified(about: Example, route: Route): string | undefined {
    const text = this.#ask(this.#real(about, route), this.#mention(about));
    return text && fillAny(declines.qualified, { text, noun: this.random.pick(nouns) }, this.random);
  }

  /** "The mayor of the capital of X", and "the capital of the rival of X". */
  #absentChain(about: Example, route: Route): string | undefined {
    const real = this.#real(about, route);
    const realFirst = real && isThing(real.kind) && this.random.chance(0.6);
    const x = phrase(
      'reference',
      realFirst ? real : this.#invented(),
      { x: this.#mention(about) },
      this.random,
    );
    return x && (realFirst ? this.#absentProperty(x) : this.#ask(real, x));
  }

  /** "Why is Paris the capital", "how do I change the price of X". */
  #explanation(about: Example, route: Route): string | undefined {
    const real = this.#real(about, route);
    const fact = real && phrase('reference', real, { x: SUBJECT }, this.random);
    return fillAny(declines.explanations, { x: SUBJECT, fact, verb: this.random.pick(verbs) }, this.random);
  }

  #salad(): string {
    const { random } = this;
    const word = () =>
      random.pick(random.pick([nouns, verbs, adjectives, functionWords, functionWords]) ?? nouns);
    return random.shuffled([SUBJECT, ...Array.from({ length: 1 + random.below(6) }, word)]).join(' ');
  }
}
