export interface ListMarker {
  style: 'bullet' | 'number' | 'step' | 'letter';
  /** Counted from 1, or 0 for a bullet. */
  number: number;
  /** The text after the marker. */
  rest: string;
}

const BULLET = /^(?:[•◦▪▫■□●○‣⁃∙·►▶▸➢➤✓✔☐❑❖◆◇]\s*|[-–—*+]\s+)(?=\S)/;
const NUMBER = /^(?:(\d{1,3})(?:\.\)|[.)])|\((\d{1,3})\))(?:\s+|(?=\p{Lu}\p{Ll}))/u;
const STEP = /^step\s*(\d{1,3})(?:\s*(?:[:)–—-]|\.(?!\d))\s*|$)/i;
const BARE_STEP = /^(?:Step|STEP) (\d{1,3}) (?=\p{Lu})/u;
const LETTER = /^(?:([a-z])[.)]|\(([a-z])\)|([A-Z])\))\s+/;
const CIRCLED = /^[①-⑳❶-❿➀-➉➊-➓]\s*/;
const CIRCLED_ONES = [0x278a, 0x2780, 0x2776, 0x2460];

/** Reads the marker that was typed at the start of a list item. */
export function listMarker(text: string): ListMarker | undefined {
  const marker = (style: ListMarker['style'], match: RegExpExecArray, number: number): ListMarker => ({
    style,
    number,
    rest: text.slice(match[0].length),
  });
  let match;
  if ((match = BULLET.exec(text))) return marker('bullet', match, 0);
  if ((match = NUMBER.exec(text))) return marker('number', match, Number(match[1] ?? match[2]));
  if ((match = STEP.exec(text) ?? BARE_STEP.exec(text))) return marker('step', match, Number(match[1]));
  if ((match = LETTER.exec(text))) {
    return marker('letter', match, parseInt(match[1] ?? match[2] ?? match[3], 36) - 9);
  }
  if ((match = CIRCLED.exec(text))) {
    const code = text.charCodeAt(0);
    return marker('number', match, code - CIRCLED_ONES.find((one) => one <= code)! + 1);
  }
  return undefined;
}

/** The depth of a heading's number: 2 for "3.1 Setup", and 0 where there is no number. */
export function numberingDepth(text: string): number {
  const number = /^(\d{1,2}|[A-Z](?=\.\d))((?:\.\d{1,2})*)\.?\s+\S/.exec(text);
  if (number) return number[2].split('.').length;
  return /^(?:chapter|appendix|part)\s+(?:\d+|[A-Z]|[IVX]+)\b/i.test(text) ? 1 : 0;
}
