import { invert, isInverse } from '@kbqa/kb-index';
import type { Route } from './chains.js';
import { OBJECT, SUBJECT, type Draft } from './draft.js';
import frames from './english/frames.json' with { type: 'json' };
import { plural } from './inflection.js';
import { isThing } from './kind.js';
import { phrase, type Asked, type Use } from './phrasing.js';
import type { Random } from './random.js';
import type { Example } from './sample-graph.js';
import type { StepProfile } from './step-profile.js';
import type { Survey } from './survey.js';
import { fillAny } from './template.js';
import { Rank, type Wording } from './wording.js';

const COUNT_SHARE = 0.14;
const BOOLEAN_SHARE = 0.1;
const TYPED_MENTION_SHARE = 0.2;
const OWN_WORDING_SHARE = 0.2;

/** Writes questions that the knowledge base answers. A draw that fits no frame gives nothing. */
export class Answerable {
  constructor(
    private readonly survey: Survey,
    private readonly random: Random,
  ) {}

  question({ path, examples }: Route): Draft | undefined {
    const { random, survey } = this;
    const about = random.pick(examples);
    const profiles = path.flatMap((step) => survey.steps.get(step) ?? []);
    const last = profiles.at(-1);
    if (!about || !last) return undefined;

    const canCount = isThing(last.kind) && last.many;
    const object =
      path.length === 1 && random.chance(BOOLEAN_SHARE) ? this.#valueToCheck(last, about) : undefined;
    const kind = object ? 'boolean' : canCount && random.chance(COUNT_SHARE) ? 'count' : 'values';
    const { subjectTypes } = profiles[0];
    let x = this.mention(
      subjectTypes.filter((type) => !about.typesAreDeclared || about.types.includes(type)),
    );
    let subjects: readonly Example[] = [about];
    for (const [at, profile] of profiles.entries()) {
      // Nobody mentions the row that joins an order to a product.
      if (profile.endsNameless && profile !== last) continue;
      const goesBack = path[at + 1] === invert(profile.step) && at + 2 === path.length && kind === 'values';
      const asked = this.asked(profile, subjects);
      const alike = asked && goesBack && random.chance(0.5) ? this.#alike(asked, last, x) : undefined;
      if (alike) return { text: alike, kind, about, path };
      const use: Use = at + 1 < path.length ? 'reference' : kind;
      const text = asked && phrase(use, asked, { x, y: OBJECT }, random);
      if (!text) return undefined;
      x = text;
      subjects = survey.steps.get(invert(profile.step))?.examples ?? [];
    }
    return { text: x, kind, about, path, object };
  }

  description(): Draft | undefined {
    const about = this.random.pick(this.survey.examples);
    const text = fillAny(frames.description, { x: SUBJECT }, this.random);
    // A mere value, such as a year, has nothing to tell.
    const hasFacts = about?.named && !about.steps.every(isInverse);
    return about && text && hasFacts ? { text, kind: 'description', about, path: [] } : undefined;
  }

  /** The subject's stand-in, now and then with its type: "the film X". */
  mention(types: readonly string[]): string {
    const type = this.random.chance(TYPED_MENTION_SHARE) ? this.#nameOfType(types) : undefined;
    return fillAny(frames.mention, { x: SUBJECT, type }, this.random) ?? SUBJECT;
  }

  /** Picks one of the wordings that mean this step for these subjects. */
  asked(profile: StepProfile, subjects: readonly Example[]): Asked | undefined {
    const { kind, many, wordings, valueTypes, units } = profile;
    // However many synonyms a predicate has, its own label must be seen in every frame.
    const own = this.random.chance(OWN_WORDING_SHARE)
      ? wordings.filter(({ rank }) => rank <= Rank.shortened)
      : [];
    const wording = this.random.weighted(own.length > 0 ? own : wordings, weightOf);
    if (!wording || !this.survey.claims.holds(profile, wording, subjects.slice(0, 8))) return undefined;
    return { wording, kind, many, type: this.#nameOfType(valueTypes), unit: this.random.pick(units) };
  }

  #nameOfType(types: readonly string[]): string | undefined {
    const type = this.random.favouringFirst(types);
    return type && this.random.favouringFirst(this.survey.namesOf(type).synonyms);
  }

  /** One of the subject's own values, or as often another subject's. */
  #valueToCheck({ kind, examples, values }: StepProfile, about: Example): Draft['object'] {
    if (!isThing(kind)) return undefined;
    const row = this.random.chance(0.5) ? values[examples.indexOf(about)] : this.random.pick(values);
    const value = this.random.pick(row ?? []);
    return value && value.id !== about.id && this.survey.kb.entity(value.id) !== undefined
      ? value
      : undefined;
  }

  /** "Which films have the same director as X". */
  #alike({ wording }: Asked, back: StepProfile, x: string): string | undefined {
    const type = this.#nameOfType(back.valueTypes);
    if (wording.form !== 'noun') return undefined;
    return fillAny(frames.alike, { x, noun: wording.text, types: type && plural(type) }, this.random);
  }
}

/** A predicate's own words are the likeliest, and a thesaurus's the least. Verbs make more kinds of sentence. */
function weightOf({ form, rank }: Wording): number {
  const byRank = rank <= Rank.shortened ? 3 : rank === Rank.thesaurus ? 0.4 : rank === Rank.loose ? 0.6 : 1;
  return byRank * (form === 'holder' ? 0.5 : form === 'noun' ? 1 : 1.6);
}
