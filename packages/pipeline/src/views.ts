import { ReadingResolver } from '@kbqa/answerer';
import { QuestionReader, TypicalSteps } from '@kbqa/candidate-gen';
import { InputError, predicateOf, restrictTo, type Path } from '@kbqa/kb-index';

/** All that looks facts up, over the facts that a question may use. */
export interface View {
  reader: QuestionReader;
  resolver: ReadingResolver;
  /** A path with a hidden step has no values here. It competes only so that a question about it is declined. */
  allows: (path: Path) => boolean;
}

/** An app has a few lists of allowed predicates, such as one for each role. */
const MOST_REMEMBERED = 32;

export class Views {
  readonly whole: View;
  private readonly restricted = new Map<string, View>();
  private readonly typicalSteps: TypicalSteps;

  constructor(reader: QuestionReader) {
    this.whole = { reader, resolver: new ReadingResolver(reader.kb), allows: () => true };
    this.typicalSteps = new TypicalSteps(reader.kb);
  }

  of(allowedPredicates: readonly string[] | undefined): View {
    if (!allowedPredicates) return this.whole;
    const key = JSON.stringify(allowedPredicates);
    let view = this.restricted.get(key);
    if (!view) {
      view = this.restrictedTo(new Set(allowedPredicates));
      if (this.restricted.size >= MOST_REMEMBERED) this.restricted.clear();
      this.restricted.set(key, view);
    }
    return view;
  }

  private restrictedTo(allowed: ReadonlySet<string>): View {
    const { kb, options, phrasebook } = this.whole.reader;
    const known = new Set(kb.predicates.map(({ id }) => id));
    const unknown = [...allowed].find((id) => !known.has(id));
    if (unknown !== undefined)
      throw new InputError(`The knowledge base has no predicate "${unknown}" to allow. Spell it as its id.`);

    const isHidden = (step: string): boolean => !allowed.has(predicateOf(step));
    const visible = restrictTo(kb, allowed);
    return {
      reader: new QuestionReader(this.typicalSteps.presumedIn(visible, isHidden), options, phrasebook),
      resolver: new ReadingResolver(visible),
      allows: (path) => !path.some(isHidden),
    };
  }
}
