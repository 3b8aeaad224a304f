import { isInverse, type Entity, type KnowledgeBase, type Path, type Value } from '@kbqa/kb-index';
import type { Reading } from './answer.js';
import { ReadingLabels } from './reading-labels.js';

/** A reading that a model has ranked, before the knowledge base is asked. */
export interface Proposal extends Pick<Reading, 'probability' | 'kind' | 'mention'> {
  subject: Entity;
  path: Path;
  /** In a yes or no question, the entities that the value asked about could be. */
  objects?: readonly Entity[];
}

const XSD = 'http://www.w3.org/2001/XMLSchema#';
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
    const found = await kb.follow(questions.flat().filter(({ kind }) => kind !== 'description'));
    const resolved: Reading[][] = [];
    let next = 0;
    for (const proposals of questions) {
      const readings: Reading[] = [];
      for (const proposal of proposals) {
        const { path, probability, kind, mention } = proposal;
        const values = kind === 'description' ? await this.describe(proposal.subject) : found[next++];
        const { answers, sparql } =
          kind === 'boolean' ? await this.confirm(proposal, values) : this.list(proposal, values);
        const subject = kb.value(proposal.subject);
        const label = this.labels.of(subject.name, proposal);
        readings.push({ subject, path: [...path], probability, sparql, kind, answers, mention, label });
      }
      if (hasNamesakes(readings)) await this.labels.tellApart(readings, proposals);
      resolved.push(readings);
    }
    return resolved;
  }

  private list(proposal: Proposal, values: Value[]): Pick<Reading, 'answers' | 'sparql'> {
    if (proposal.kind !== 'count') return { answers: values, sparql: this.kb.sparql(proposal) };
    const count = String(values.length);
    // No value is "not recorded", which is not the same as a count of zero.
    const answers = values.length > 0 ? [{ id: count, name: count, datatype: `${XSD}integer` }] : [];
    return { answers, sparql: this.kb.sparql(proposal, 'count') };
  }

  /** A missing fact is "not recorded". The answer is no only where another value rules this one out. */
  private async confirm(proposal: Proposal, values: Value[]): Promise<Pick<Reading, 'answers' | 'sparql'>> {
    const { objects = [], path } = proposal;
    const ids = new Set(values.map(({ id }) => id));
    const match = objects.find((object) => ids.has(this.kb.value(object).id));
    const sparql = this.kb.sparql(proposal, { object: match ?? objects[0] });
    if (match !== undefined) return { answers: [YES], sparql };
    const ruledOut =
      values.length === 1 &&
      (await Promise.all(path.map((step) => this.isSingleValued(step)))).every(Boolean);
    return { answers: ruledOut ? [NO] : [], sparql };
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
  private async describe(subject: Entity): Promise<Value[]> {
    const [steps] = await this.kb.steps([subject]);
    const own = steps.filter((step) => !isInverse(step));
    const values = await this.kb.follow(own.map((step) => ({ subject, path: [step] })));
    return own.flatMap((step, at) =>
      values[at].map((value) => ({ ...value, name: `${this.labels.ofStep(step)}: ${value.name}` })),
    );
  }
}

const hasNamesakes = (readings: readonly Reading[]): boolean =>
  readings.some(({ subject: a }) => readings.some(({ subject: b }) => a.id !== b.id && a.name === b.name));
