/** The words that one step accounts for. Each entry is a phrase, to be matched whole. */
export interface StepWordings {
  /** From the predicate's own labels and the user's wordings. */
  own: string[];
  /** From the lexicon, synonyms and the kind of its values: "cost", "how much". */
  related: string[];
  /** Words that its questions may also hold, but that do not ask for it: "government" for a capital. */
  incidental: string[];
  /** What its subjects are called: "film", "movie". */
  subjectTypes: string[];
  /** What its values are called. */
  valueTypes: string[];
}

/** The words that questions about one knowledge base can use. It is plain JSON. */
export interface Glossary {
  /** By step, so `^supplier` has an entry of its own. */
  steps: Record<string, StepWordings>;
  /** Single words that never change which fact is meant: "the", "please", "tell". */
  harmless: string[];
}
