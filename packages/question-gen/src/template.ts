import type { Random } from './random.js';

/** Text for each `{slot}`. A template that needs a slot with no text cannot be filled. */
export type Slots = Record<string, string | undefined>;

const INNERMOST_CHOICE = /\(([^()]*)\)/;
const SLOT = /\{(\w+)\}/g;
const TRIES = 12;

/** Picks one side of each `(this|that)`, then fills each `{slot}`. What fills a slot is never read again. */
export function fill(template: string, slots: Slots, random: Random): string | undefined {
  let text = template;
  while (INNERMOST_CHOICE.test(text)) {
    text = text.replace(INNERMOST_CHOICE, (_, sides: string) => random.pick(sides.split('|')) ?? '');
  }
  let complete = true;
  text = text.replace(SLOT, (_, name: string) => {
    complete &&= slots[name] !== undefined;
    return slots[name] ?? '';
  });
  return complete ? text.replace(/ {2,}/g, ' ').trim() : undefined;
}

/** Fills one of the templates that these slots are enough for. */
export function fillAny(templates: readonly string[], slots: Slots, random: Random): string | undefined {
  for (let tries = 0; tries < TRIES && templates.length > 0; tries++) {
    const text = fill(templates[random.below(templates.length)], slots, random);
    if (text !== undefined) return text;
  }
  return undefined;
}

/** All the text of a template but its slots. */
export const literalText = (template: string): string => template.replace(SLOT, ' ').replace(/[(|)]/g, ' ');
