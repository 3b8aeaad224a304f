import { singular } from './inflection.js';
import { isNumeric, type Kind } from './kind.js';
import type { Example } from './sample-graph.js';
import { trimHarmless } from './vocabulary.js';
import { isVerb, type Wording } from './wording.js';

interface Claimant {
  step: string;
  kind: Kind;
  valueTypes: readonly string[];
  wordings: readonly Wording[];
}

/** Settles which of a subject's steps a wording means, when several claim it. */
export class Claims {
  readonly #ranks = new Map<string, Map<string, number>>();

  constructor(claimants: Iterable<Claimant>) {
    for (const claimant of claimants) {
      for (const wording of claimant.wordings) {
        const key = keyOf(claimant, wording);
        const ranks = this.#ranks.get(key) ?? new Map<string, number>();
        ranks.set(claimant.step, Math.min(wording.rank, ranks.get(claimant.step) ?? Infinity));
        this.#ranks.set(key, ranks);
      }
    }
  }

  /** Whether, for one of these subjects, no other step has a firmer claim. Steps that tie both keep it. */
  holds(claimant: Claimant, wording: Wording, subjects: readonly Example[]): boolean {
    const ranks = this.#ranks.get(keyOf(claimant, wording));
    if (!ranks || ranks.size === 1 || subjects.length === 0) return true;
    const rank = ranks.get(claimant.step) ?? wording.rank;
    return subjects.some(({ steps }) => steps.every((step) => (ranks.get(step) ?? Infinity) >= rank));
  }
}

/** Wordings with one key give the same questions. */
function keyOf({ kind, valueTypes }: Claimant, wording: Wording): string {
  const { form, text } = wording;
  if (form === 'noun' || form === 'members') return `noun ${singular(text)}`;
  if (!isVerb(wording)) return `${form} ${text}`;
  // "Which state is it in" and "which country is it in" differ, and so do "when" and "where was she born".
  if (trimHarmless(text) === '') return `${form} ${text} ${valueTypes[0]}`;
  return `${form} ${text} ${kind === 'date' || kind === 'place' || isNumeric(kind) ? kind : ''}`;
}
