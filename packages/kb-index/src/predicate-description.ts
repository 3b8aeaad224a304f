import type { Predicate } from './knowledge-base.js';
import { labelOf } from './label-of.js';

export type PredicateDescription = Partial<
  Pick<Predicate, 'label' | 'aliases' | 'comment' | 'unit' | 'givesType'>
>;

const TYPE_LABEL = /^((rdf |has |entity |type object )?type|(is )?(an )?instance ?of|is ?an?)$/;
const WIKIDATA_INSTANCE_OF = /^(wdt:|https?:\/\/www\.wikidata\.org\/prop\/direct\/)P31$/;

/** Fills in what the user did not say about a predicate. */
export function completeDescription(
  id: string,
  description: PredicateDescription = {},
): Omit<Predicate, 'facts' | 'valueKind'> {
  const label = description.label || labelOf(id);
  const namesType =
    [id, label].some((text) => TYPE_LABEL.test(labelOf(text))) || WIKIDATA_INSTANCE_OF.test(id);
  return {
    ...description,
    id,
    label,
    aliases: [...new Set(description.aliases)].filter((alias) => alias !== label),
    givesType: description.givesType ?? namesType,
  };
}
