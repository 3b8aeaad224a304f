/** One file, or one record of a corpus. It is plain JSON. */
export interface Document {
  /** What answers cite: the file's path below the folder that was given, or the record's id. */
  name: string;
  title?: string;
  /** In reading order. A heading with no text of its own is a section with no blocks. */
  sections: Section[];
}

/** The text from one heading to the next, of any level. */
export interface Section {
  /** Such as "guide.pdf#factory-reset". Every section of a corpus record has the record's id. */
  id: string;
  /** From the outermost heading to its own. Empty before the first heading. */
  headings: string[];
  /** The fragments by which links reach it, without the "#". */
  anchors?: string[];
  blocks: Block[];
}

export type Block = Paragraph | Warning | List | Table | Code | Figure;

interface Placed {
  /** Where it starts, counted from 1, in a document that has pages. */
  page?: number;
  /** The targets of its links within the documents, such as "#reset" or "setup.md#wifi". */
  links?: string[];
}

export interface Paragraph extends Placed {
  kind: 'paragraph';
  text: string;
}

/** A warning, caution or the like. Its text keeps its label. A mere note or tip is a paragraph. */
export interface Warning extends Placed {
  kind: 'warning';
  text: string;
}

/** A whole list, even if a page break, a picture or a warning interrupts it. A warning within it follows it. */
export interface List extends Placed {
  kind: 'list';
  ordered: boolean;
  /** Without their markers. What is nested in an item follows on further lines, with "- " before sub-items. */
  items: string[];
}

/** Every row is as long as the header. A merged cell is repeated in each place that it covers. */
export interface Table extends Placed {
  kind: 'table';
  caption?: string;
  /** Empty strings where the table has no header. */
  header: string[];
  rows: string[][];
}

export interface Code extends Placed {
  kind: 'code';
  text: string;
}

/** A picture's caption and alt text. */
export interface Figure extends Placed {
  kind: 'figure';
  text: string;
}
