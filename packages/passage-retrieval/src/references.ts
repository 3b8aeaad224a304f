import { tokenize, words } from '@kbqa/kb-index';
import { sentencesOf, type Section } from './passages.js';

/** "You can see Settings" describes the screen, and points nowhere. */
const CUE =
  /(?<!\b(?:can|cannot|will|to|not|you|should|may) )\bsee\b|\brefer to\b|\bconsult\b|\b(?:described|explained|shown|listed|steps|instructions|procedure) (?:in|under)\b|\bgo to (?=section|chapter)/gi;
const BEFORE_THE_NAME = new Set(['the', 'also', 'section', 'chapter', 'appendix', 'topic']);
const NUMBERED = /^((?:\d+|[IVX]+|[A-Z])(?:\.\d+)+|\d+|[IVX]+(?=\.)|[A-Z](?=\.))[.):]?\s+(.+)/;
const LONGEST_HEADING = 16;

const keyOf = (text: string): string => words(text).join(' ');

/** Finds the sections that a text sends its reader to, by heading, by number or by link. */
export class References {
  private readonly byHeading = new Map<string, number[]>();
  private readonly byId = new Map<string, number>();

  constructor(private readonly sections: readonly Section[]) {
    let before: string[] = [];
    sections.forEach(({ id, title = '' }, position) => {
      if (!this.byId.has(id)) this.byId.set(id, position);
      const headings = title.split(' > ');
      // A chapter is reached at the first section within it.
      const opened = headings.filter(
        (heading, level) => heading !== before[level] || level === headings.length - 1,
      );
      for (const name of opened.flatMap((heading) => NUMBERED.exec(heading)?.slice() ?? heading)) {
        const key = keyOf(name);
        if (!this.byHeading.get(key)?.push(position)) this.byHeading.set(key, [position]);
      }
      before = headings;
    });
  }

  /** The positions of the sections that `text`, a part of the section at `from`, refers to. */
  in(text: string, from: number): number[] {
    const targets = sentencesOf(text).flatMap((sentence) =>
      [...sentence.matchAll(CUE)].flatMap(
        (cue) =>
          this.named(sentence.slice(cue.index + cue[0].length), from) ?? this.linked(sentence.trim(), from),
      ),
    );
    return [...new Set(targets)].filter((position) => position !== from);
  }

  private named(rest: string, from: number): number | undefined {
    const tokens = tokenize(rest).slice(0, LONGEST_HEADING);
    for (let start = 0; start < tokens.length; start++) {
      for (let end = tokens.length; end > start; end--) {
        const name = tokens.slice(start, end).map(({ text }) => text);
        const found = this.byHeading.get(name.join(' '))?.filter((position) => position !== from);
        // One common word is a name only if it is written as one, and a number only after a word such as "section".
        const first = rest[tokens[start].start];
        const isName = name.length > 1 || (/\d/.test(first) ? start > 0 : /\P{Ll}/u.test(first));
        if (found?.length && isName) return this.nearest(found, from);
      }
      if (!BEFORE_THE_NAME.has(tokens[start].text)) return undefined;
    }
    return undefined;
  }

  private linked(sentence: string, from: number): number[] {
    const links = this.sections[from].links?.filter(({ text }) => text.includes(sentence)) ?? [];
    return links.flatMap(({ to }) => this.byId.get(to) ?? []);
  }

  /** A heading that many documents have means the one in this document. */
  private nearest(positions: readonly number[], from: number): number {
    const { document } = this.sections[from];
    const distance = (position: number) =>
      Math.abs(position - from) + (this.sections[position].document === document ? 0 : this.sections.length);
    return positions.reduce((best, position) => (distance(position) < distance(best) ? position : best));
  }
}
