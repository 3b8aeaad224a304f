const LIGATURES = /[\uFB00-\uFB06]/g;
// Soft hyphens, spaces of no width, and the private characters that icon fonts use.
const INVISIBLE = /[\u00AD\u200B\u2060\uFEFF\uE000-\uF8FF]|[^\P{Cc}\s]/gu;
const UNUSUAL = /[^ -~\n]/;

/** One line of text with single spaces, and with ligatures as their letters. */
export function cleanText(text: string): string {
  const plain = UNUSUAL.test(text)
    ? text.replace(LIGATURES, (ligature) => ligature.normalize('NFKC')).replace(INVISIBLE, '')
    : text;
  return plain.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export const endsSentence = (text: string): boolean => /[.!?:。！？：]["'”’)\]]?$/.test(text.slice(-2));

export const startsInLowerCase = (text: string): boolean => /^\p{Ll}/u.test(text);

/** Whether a line is short, and has words but is no sentence. */
export const couldBeHeading = (text: string): boolean =>
  text.length <= 100 && /\p{L}{2}/u.test(text) && !/[.,;]$/.test(text) && !startsInLowerCase(text);
