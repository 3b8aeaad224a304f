import { ReadingResolver } from '@kbqa/answerer';
import type { QuestionReader } from '@kbqa/candidate-gen';

/** All that looks facts up, over the facts that a question may use. */
export interface View {
  reader: QuestionReader;
  resolver: ReadingResolver;
}

/** An app has a few lists of allowed predicates, such as one for each role. */
const MOST_REMEMBERED = 32;

const viewOf = (reader: QuestionReader): View => ({ reader, resolver: new ReadingResolver(reader.kb) });

export class Views {
  readonly whole: View;
  private readonly restricted = new Map<string, View>();

  constructor(reader: QuestionReader) {
    this.whole = viewOf(reader);
  }

  of(allowedPredicates: readonly string[] | undefined): View {
    if (!allowedPredicates) return this.whole;
    const key = JSON.stringify(allowedPredicates);
    let view = this.restricted.get(key);
    if (!view) {
      view = viewOf(this.whole.reader.restrictedTo(allowedPredicates));
      if (this.restricted.size >= MOST_REMEMBERED) this.restricted.clear();
      this.restricted.set(key, view);
    }
    return view;
  }
}
