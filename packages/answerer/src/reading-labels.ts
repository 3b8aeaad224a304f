import { isInverse, predicateOf, type Entity, type KnowledgeBase, type Predicate } from '@kbqa/kb-index';
import type { Reading } from './answer.js';
import type { Proposal } from './readings.js';

const LONGEST_DETAIL = 40;
const MOST_STEPS_TO_TRY = 16;

/** Words readings for a person: "Georgia, a country → capital". */
export class ReadingLabels {
  private readonly predicates: Map<string, Predicate>;

  constructor(private readonly kb: KnowledgeBase) {
    this.predicates = new Map(kb.predicates.map((predicate) => [predicate.id, predicate]));
  }

  /** A value is a bare number, so its unit goes here: "weight (kg)". */
  ofStep(step: string): string {
    const { label = step, unit } = this.predicates.get(predicateOf(step)) ?? {};
    return unit ? `${label} (${unit})` : label;
  }

  of(subject: string, { path, kind, objects }: Proposal): string {
    let label = subject;
    for (const step of path) label += ` ${isInverse(step) ? '←' : '→'} ${this.ofStep(step)}`;
    if (kind === 'count') return `${label}, counted`;
    return kind === 'boolean' && objects ? `${label}: ${this.kb.value(objects[0]).name}?` : label;
  }

  /** Adds to the labels of subjects that share a name whatever best tells them apart. */
  async tellApart(readings: Reading[], proposals: readonly Proposal[]): Promise<void> {
    for (const name of new Set(readings.map(({ subject }) => subject.name))) {
      const positions = [...readings.keys()].filter((position) => readings[position].subject.name === name);
      const namesakes = [...new Set(positions.map((position) => proposals[position].subject))];
      if (namesakes.length === 1) continue;
      const details = await this.detailsOf(namesakes, proposals[positions[0]].path[0]);
      for (const position of positions) {
        const proposal = proposals[position];
        readings[position].label = this.of(
          `${name}, ${details[namesakes.indexOf(proposal.subject)]}`,
          proposal,
        );
      }
    }
  }

  /** Their types, or else the values of one predicate, or else their ids. */
  private async detailsOf(namesakes: readonly Entity[], asked: string | undefined): Promise<string[]> {
    const { kb } = this;
    const distinct = (details: (string | undefined)[]): details is string[] =>
      !details.includes(undefined) && new Set(details).size === details.length;

    const types = (await kb.types(namesakes)).map(
      ([type]) => type && `${/^[aeiou]/i.test(type.name) ? 'an' : 'a'} ${type.name}`,
    );
    if (distinct(types)) return types;

    const [first, ...others] = await kb.steps(namesakes);
    const shared = first
      .filter((step) => !isInverse(step) && step !== asked && others.every((steps) => steps.includes(step)))
      .slice(0, MOST_STEPS_TO_TRY);
    const values = await kb.follow(
      shared.flatMap((step) => namesakes.map((subject) => ({ subject, path: [step] }))),
    );
    const choices = shared
      .map((step, row) =>
        namesakes.map((_, column) => {
          const value = values[row * namesakes.length + column].at(0);
          return value && value.name.length <= LONGEST_DETAIL
            ? `${this.ofStep(step)} ${value.name}`
            : undefined;
        }),
      )
      .filter(distinct);
    // People know things by a place, a maker or a year sooner than by a measurement.
    const memorable = choices.find((details) =>
      details.every((detail) => /(\D|\b(19|20)\d\d(-\d\d-\d\d)?)$/.test(detail)),
    );
    return memorable ?? choices.at(0) ?? namesakes.map((entity) => kb.value(entity).id);
  }
}
