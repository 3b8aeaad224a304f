import {
  describes,
  XSD,
  type Entity,
  type KnowledgeBase,
  type Page,
  type Path,
  type Value,
} from '@kbqa/kb-index';
import type { Reading } from './answer.js';
import { FIRST_PAGE } from './paging.js';
import { ReadingLabels } from './reading-labels.js';

/** A reading that a model has ranked, before the knowledge base is asked. */
export interface Proposal extends Pick<Reading, 'probability' | 'kind' | 'mention'> {
  subject: Entity;
  path: Path;
  /** In a yes or no question, the entities that the value asked about could be. */
  objects?: readonly Entity[];
}

interface Result extends Page {
  sparql?: string;
  kind?: Reading['kind'];
}

const whole = (values: Value[], sparql?: string): Result => ({ values, total: values.length, sparql });

const YES: Value = { id: 'true', name: 'yes', datatype: `${XSD}boolean` };
const NO: Value = { id: 'false', name: 'no', datatype: `${XSD}boolean` };
const SUBJECTS_TO_SAMPLE = 500;

/** Turns proposals into readings, with their answers, SPARQL and labels. */
export class ReadingResolver {
  private readonly labels: ReadingLabels;
  private readonly singleValued = new Map<string, boolean>();

  constructor(private readonly kb: KnowledgeBase) {
    this.labels = new ReadingLabels(kb);
  }

  /** Resolves the proposals of several questions in one batch of look-ups. */
  async resolve(questions: readonly (readonly Proposal[])[]): Promise<Reading[][]> {
    const { kb } = this;
    const pages = await kb.followPage(
      questions.flat().filter(({ kind }) => kind === 'values'),
      FIRST_PAGE,
    );
    const resolved: Reading[][] = [];
    let next = 0;
    for (const proposals of questions) {
      const readings: Reading[] = [];
      for (const proposal of proposals) {
        const { path, probability, mention } = proposal;
        const result: Result =
          proposal.kind === 'values' ? pages[next++] : await this[proposal.kind](proposal);
        const { values: answers, total, kind = proposal.kind, sparql = kb.sparql(proposal) } = result;
        const subject = kb.value(proposal.subject);
        const label = this.labels.of(subject.name, { ...proposal, kind });
        readings.push({
          subject,
          path: [...path],
          probability,
          sparql,
          kind,
          answers,
          total,
          mention,
          label,
        });
      }
      if (hasNamesakes(readings)) await this.labels.tellApart(readings, proposals);
      resolved.push(readings);
    }
    return resolved;
  }

  private async count(proposal: Proposal): Promise<Result> {
    const [{ values, total }] = await this.kb.followPage([proposal], { offset: 0, limit: 1 });
    // "How many are in a pack?" wants the one recorded text, "24 bottles", and not the count 1.
    if (total === 1 && values[0].datatype && /\d/.test(values[0].name))
      return { values, total, kind: 'values' };
    const count = { id: String(total), name: String(total), datatype: `${XSD}integer` };
    // No value is "not recorded", which is not the same as a count of zero.
    return whole(total > 0 ? [count] : [], this.kb.sparql(proposal, 'count'));
  }

  /** A missing fact is "not recorded". The answer is no only where another value rules this one out. */
  private async boolean(proposal: Proposal): Promise<Result> {
    const { objects = [], path } = proposal;
    const [values] = await this.kb.follow([proposal]);
    const ids = new Set(values.map(({ id }) => id));
    const match = objects.find((object) => ids.has(this.kb.value(object).id));
    const sparql = this.kb.sparql(proposal, { object: match ?? objects[0] });
    if (match !== undefined) return whole([YES], sparql);
    const single = await Promise.all(path.map((step) => this.isSingleValued(step)));
    return whole(values.length === 1 && single.every(Boolean) ? [NO] : [], sparql);
  }

  private async isSingleValued(step: string): Promise<boolean> {
    let single = this.singleValued.get(step);
    if (single === undefined) {
      const subjects = await this.kb.subjects(step, SUBJECTS_TO_SAMPLE);
      const values = await this.kb.follow(subjects.map((subject) => ({ subject, path: [step] })));
      single = values.filter(({ length }) => length > 1).length <= 0.01 * values.length;
      this.singleValued.set(step, single);
    }
    return single;
  }

  /** Every value of the subject's own facts, each named with its predicate. */
  private async description({ subject }: Proposal): Promise<Result> {
    const [steps] = await this.kb.steps([subject]);
    const own = steps.filter(describes);
    const values = await this.kb.follow(own.map((step) => ({ subject, path: [step] })));
    return whole(
      own.flatMap((step, at) =>
        values[at].map((value) => ({ ...value, name: `${this.labels.ofStep(step)}: ${value.name}` })),
      ),
    );
  }
}

const hasNamesakes = (readings: readonly Reading[]): boolean =>
  readings.some(({ subject: a }) => readings.some(({ subject: b }) => a.id !== b.id && a.name === b.name));
