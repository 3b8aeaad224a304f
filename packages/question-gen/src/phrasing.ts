import frames from './english/frames.json' with { type: 'json' };
import { conjugate, plural, singular, withArticle } from './inflection.js';
import { isAgent, isThing, kindWords, type Kind } from './kind.js';
import type { Random } from './random.js';
import { fill, fillAny, type Slots } from './template.js';
import { phraseList, trimHarmless } from './vocabulary.js';
import { isVerb, splitVerbPhrase, type Wording } from './wording.js';

/** What a sentence is for: to ask for values, to count them, to check one, or to name them inside another. */
export type Use = 'values' | 'count' | 'boolean' | 'reference';

/** What is asked for. */
export interface Asked {
  wording: Wording;
  kind: Kind;
  many: boolean;
  /** One name for its values' type. */
  type?: string;
  unit?: string;
}

const table: Partial<Record<string, Partial<Record<Use, string[]>>>> = frames.byShape;

/** Puts a wording into a sentence about `x`, and for a yes or no about `y` too. Not every use has one. */
export function phrase(
  use: Use,
  asked: Asked,
  names: { x: string; y?: string },
  random: Random,
): string | undefined {
  const { form, text } = asked.wording;
  if (form === 'question') return use === 'values' ? fill(text, names, random) : undefined;
  const slots = { ...names, ...valueSlots(asked, random), ...wordingSlots(asked, random) };
  return fillAny(table[shapeOf(asked.wording)]?.[use] ?? [], slots, random);
}

/** "Be born in" makes other sentences than "flow through" does. */
function shapeOf(wording: Wording): string {
  const hasVerb = isVerb(wording) || wording.form === 'whether';
  return hasVerb && wording.text.startsWith('be ') ? `${wording.form} be` : wording.form;
}

/** A slot is set only where the frames that need it make sense. */
function valueSlots({ wording, kind, many, type, unit }: Asked, random: Random): Slots {
  const types = type && plural(type);
  const asks = random.pick(phraseList(kindWords[kind].asks));
  const which =
    type && `${random.chance(0.5) ? 'which' : 'what'} ${many && random.chance(0.75) ? types : type}`;
  // "What is it in" says too little, so a verb of harmless words needs the type.
  const isVague = isVerb(wording) && trimHarmless(wording.text) === '';
  const isAdverb = asks === 'when' || asks === 'where';
  const pronoun = isVague
    ? undefined
    : isAgent(kind)
      ? asks
      : isThing(kind) || !isAdverb
        ? 'what'
        : undefined;
  return {
    type,
    types: isThing(kind) && many ? types : undefined,
    typeOrTypes: many ? types : type,
    which: which && (!pronoun || kind === 'place' || random.chance(0.6)) ? which : pronoun,
    pronoun,
    who: isAgent(kind) ? 'who' : undefined,
    whose: kind === 'place' ? undefined : 'whose',
    // "Where was she born" drops its preposition, which "where is it part" cannot.
    adverb:
      isAdverb && !isVague && !(isVerb(wording) && / (of|from|for|by|with|through)$/.test(wording.text))
        ? asks
        : undefined,
    howMuch: kind === 'money' || (kind === 'number' && random.chance(0.3)) ? 'how much' : undefined,
    unit,
  };
}

function wordingSlots({ wording, kind, many }: Asked, random: Random): Slots {
  const { form, text } = wording;
  if (form === 'noun' || form === 'holder' || form === 'members') {
    const nouns = plural(text);
    const isPlural = singular(text) !== text;
    const asPlural = form === 'members' || (form === 'noun' && many && random.chance(0.55));
    const noun = asPlural ? nouns : isThing(kind) ? singular(text) : text;
    const are = asPlural || (isPlural && noun === text);
    return {
      noun,
      aNoun: withArticle(singular(text)),
      one: singular(text),
      nouns: isThing(kind) && many ? nouns : undefined,
      amount: kind === 'number' && isPlural ? text : undefined,
      thing: isThing(kind) && !isAgent(kind) ? noun : undefined,
      is: random.chance(0.85) ? (are ? 'are' : 'is') : are ? 'were' : 'was',
    };
  }
  const { verb, rest, preposition } = splitVerbPhrase(text);
  const forms = conjugate(verb);
  const withRest = (inflected: string) => `${inflected} ${rest}`.trim();
  const isTransitive = !preposition && !rest && verb !== 'have';
  return {
    base: withRest(forms.base),
    present: withRest(forms.present),
    past: withRest(forms.past),
    gerund: withRest(forms.gerund),
    participle: withRest(forms.participle),
    passive: isTransitive ? forms.participle : undefined,
    rest,
    prep: preposition,
    fronted: preposition || undefined,
  };
}
