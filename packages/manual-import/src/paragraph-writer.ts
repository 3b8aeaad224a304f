import { cleanText, endsSentence, startsInLowerCase } from './clean-text.js';
import { listMarker } from './list-marker.js';
import { isLoneLabel } from './notices.js';
import { addLinks, type ParagraphPart, type Part } from './part.js';

export interface Style {
  bold?: boolean;
  linked?: boolean;
}

/** Alt text up to this long, in a line of text, is taken for the name of an icon. */
const LONGEST_ICON_NAME = 30;
const LETTER = /\p{L}/u;

/** Collects inline content, and adds it to `parts` as paragraphs. */
export class ParagraphWriter {
  readonly parts: Part[] = [];
  /** Whether the last text ended a line of the source. */
  atLineStart = false;
  private text = '';
  private links: string[] = [];
  private pictures: string[] = [];
  private hasText = false;
  private bold = true;
  private onlyLinks = true;
  /** The paragraph that a mere line break ended. */
  private broken?: ParagraphPart;

  write(text: string, { bold, linked }: Style): void {
    this.text += text;
    this.atLineStart = text.endsWith('\n');
    this.hasText ||= /\S/.test(text);
    if (((this.bold && !bold) || (this.onlyLinks && !linked)) && LETTER.test(text)) {
      this.bold &&= Boolean(bold);
      this.onlyLinks &&= Boolean(linked);
    }
  }

  link(target: string): void {
    this.links.push(target);
  }

  picture(alt: string): void {
    if (alt && alt.length <= LONGEST_ICON_NAME) this.text += ` ${alt} `;
    this.pictures.push(alt);
  }

  breakLine(): void {
    this.broken = this.hasText ? this.flush() : undefined;
  }

  /** Ends the paragraph, and gives it if there was one. */
  flush(): ParagraphPart | undefined {
    const text = this.hasText ? cleanText(this.text) : '';
    let paragraph = this.broken;
    if (paragraph && continuesSentence(paragraph.text, text)) {
      paragraph.text += ` ${text}`;
      addLinks(paragraph, this.links);
    } else if (text) {
      paragraph = { kind: 'paragraph', text, links: this.links, bold: this.bold, onlyLinks: this.onlyLinks };
      if (!LETTER.test(text)) paragraph.bold = paragraph.onlyLinks = false;
      this.parts.push(paragraph);
    }
    for (const alt of this.pictures) {
      if (!text || alt.length > LONGEST_ICON_NAME) this.parts.push({ kind: 'figure', text: alt });
    }
    this.text = '';
    this.links = [];
    this.pictures = [];
    this.hasText = false;
    this.bold = this.onlyLinks = true;
    this.broken = undefined;
    return text ? paragraph : undefined;
  }
}

const continuesSentence = (before: string, after: string): boolean =>
  startsInLowerCase(after) && !endsSentence(before) && !listMarker(after) && !isLoneLabel(before);
