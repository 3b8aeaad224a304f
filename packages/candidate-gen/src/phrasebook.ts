import {
  invert,
  isInverse,
  predicateOf,
  words,
  type KnowledgeBase,
  type Path,
  type Predicate,
} from '@kbqa/kb-index';
import { isUnit } from './operators.js';
import { stemOf, type Question } from './question.js';
import { countedSteps, stepKey } from './usage.js';

/** The phrases that questions about a knowledge base can use, as `@kbqa/question-gen` writes them. */
export interface Glossary {
  steps: Record<
    string,
    Record<'own' | 'related' | 'incidental' | 'subjectTypes' | 'valueTypes', readonly string[]>
  >;
  harmless: readonly string[];
}

/** The ways in which a step can account for a word. They combine as bits. */
export const Role = {
  label: 1,
  own: 2,
  related: 4,
  subjectType: 8,
  valueType: 16,
  labelled: 32,
  incidental: 64,
} as const;

export interface StepEntry {
  /** Its key in the usage statistics. */
  key: number;
  inverseKey: number;
  predicate?: Predicate;
  /** The stems of its label's content words. */
  label: readonly string[];
  /** By their first stem. */
  phrases: Map<string, { stems: string[]; role: number }[]>;
}

export interface PathEntry {
  steps: readonly StepEntry[];
  inverseSteps: number;
  /** What its answers are. */
  valueKind: Predicate['valueKind'];
}

/** Looks up which words of a question a step's wordings account for. Entries are made on first use. */
export class Phrasebook {
  readonly harmless: ReadonlySet<string>;

  private readonly predicates: Map<string, Predicate>;
  private readonly steps = new Map<string, StepEntry>();
  private readonly paths = new WeakMap<Path, PathEntry>();

  constructor(
    kb: Pick<KnowledgeBase, 'predicates'>,
    private readonly glossary: Glossary = { steps: {}, harmless: [] },
  ) {
    this.harmless = new Set(glossary.harmless);

    this.predicates = new Map(kb.predicates.map((predicate) => [predicate.id, predicate]));
  }

  path(path: Path): PathEntry {
    let entry = this.paths.get(path);
    if (!entry) {
      const steps = countedSteps(path).map((step) => this.step(step));
      const endsAtSubjects = isInverse(path.at(-1) ?? '');
      const valueKind = endsAtSubjects
        ? 'entity'
        : (steps[steps.length - 1].predicate?.valueKind ?? 'entity');
      this.paths.set(path, (entry = { steps, valueKind, inverseSteps: path.filter(isInverse).length }));
    }
    return entry;
  }

  private step(step: string): StepEntry {
    let entry = this.steps.get(step);
    if (!entry) this.steps.set(step, (entry = this.compile(step)));
    return entry;
  }

  private compile(step: string): StepEntry {
    const predicate = this.predicates.get(predicateOf(step));
    const content = words(predicate?.label ?? '').filter((word) => !this.harmless.has(word));
    const label = [...new Set(content.map(stemOf))];
    const phrases: StepEntry['phrases'] = new Map();
    const add = (texts: readonly string[] = [], role: number): void => {
      for (const text of texts) {
        const stems = words(text).map(stemOf);
        if (stems.length > 0) phrases.set(stems[0], [...(phrases.get(stems[0]) ?? []), { stems, role }]);
      }
    };
    const wordingsOf = (key: string) =>
      Object.hasOwn(this.glossary.steps, key) ? this.glossary.steps[key] : undefined;
    const wordings = wordingsOf(step);
    for (const stem of label) phrases.set(stem, [{ stems: [stem], role: Role.label }]);
    add(wordings?.own ?? wordingsOf(invert(step))?.own, Role.own);
    add(predicate?.unit ? [predicate.unit] : [], Role.own);
    add(wordings?.related, Role.related);
    add(wordings?.incidental, Role.incidental);
    add(wordings?.subjectTypes, Role.subjectType);
    add(wordings?.valueTypes, Role.valueType);
    return { key: stepKey(step), inverseKey: stepKey(invert(step)), predicate, label, phrases };
  }
}

/** For each word of a question, the roles that a step's phrases give it. A phrase counts only whole. */
export function rolesOf({ words, stems }: Question, { phrases, predicate }: StepEntry): number[] {
  const roles = stems.map(() => 0);
  for (let start = 0; start < stems.length; start++) {
    const matches = phrases.get(stems[start]);
    if (!matches) continue;
    for (const { stems: phrase, role } of matches) {
      if (!phrase.every((stem, offset) => stems[start + offset] === stem)) continue;
      for (let position = start; position < start + phrase.length; position++) {
        // That a property is often given in some unit says nothing of the unit in these facts.
        if (
          (role !== Role.related && role !== Role.incidental) ||
          predicate?.unit ||
          !isUnit(words[position])
        )
          roles[position] |= role;
      }
    }
  }
  return roles;
}
