export interface Token {
  /** Lower case, with no accents. */
  text: string;
  /** Offsets into the original text, the end exclusive. */
  start: number;
  end: number;
}

const ASCII = /^[^\u0080-\uffff]*$/;

// A decimal point stays, or 1.5 would be 15. So do the signs that end C++, C# and B♭.
const ASCII_WORD = /[a-z\d]+(?:(?<=\d)\.\d[a-z\d]*)*(?:\+\++|[+#](?![a-z\d]))?/g;

// Where spaces do not mark words, each character is a token. A dictionary would cut a name one way when
// it stands alone and another way inside a question.
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\u30fc\uff70]`;
const ATTACHED = String.raw`[\p{M}\u1160-\u11ff\uff9e\uff9f]`;
// Unicode counts some apostrophes as letters.
const LETTER_OR_DIGIT = String.raw`[[\p{L}\p{N}]--[\u02b9-\u02bf]]`;
const SPACED = String.raw`[${LETTER_OR_DIGIT}--${UNSPACED}]`;
const RUN = String.raw`[${SPACED}\p{M}]*`;
const WORD = new RegExp(
  String.raw`[${LETTER_OR_DIGIT}&&${UNSPACED}]${ATTACHED}*|` +
    String.raw`${SPACED}${RUN}(?:(?<=\p{Nd})[.．]\p{Nd}${RUN})*(?:[+＋]{2,}|[+＋#＃♯♭](?!${SPACED}))?`,
  'gv',
);

// Accents, Hebrew and Arabic vowel points, and variation selectors. Other scripts spell with their marks,
// and so does Japanese with its two voicing marks.
const OPTIONAL_MARK = /(?=\p{M})(?![\u3099-\u309a])[\p{sc=Inherited}\u0400-\u06ff]|[\u0640\u02b9-\u02bf]/gu;
// Decomposing can bring out punctuation, as in ½ and ⑴.
const PUNCTUATION = /[^\p{L}\p{N}\p{M}.+#♭]|\.(?!\p{Nd})/gu;

// prettier-ignore
const PLAIN_LETTERS: Record<string, string> = {
  ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ø: 'o', ł: 'l', đ: 'd', ð: 'd', ħ: 'h', ı: 'i', ŋ: 'n', ŧ: 't',
  ə: 'e', ς: 'σ', '♯': '#',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join('')}]`, 'g');

function fold(word: string): string {
  if (ASCII.test(word)) return word.toLowerCase();
  return word
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARK, '')
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter])
    .replace(PUNCTUATION, '')
    .normalize('NFC');
}

/** The words of a question or a name, folded so that case, accents and punctuation do not matter. */
export function tokenize(text: string): Token[] {
  const isAscii = ASCII.test(text);
  const pattern = isAscii ? ASCII_WORD : WORD;
  const source = isAscii ? text.toLowerCase() : text;
  const tokens: Token[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const folded = isAscii ? match[0] : fold(match[0]);
    if (folded) tokens.push({ text: folded, start: match.index, end: pattern.lastIndex });
  }
  return tokens;
}

/** The texts of the tokens. */
export function words(text: string): string[] {
  if (ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  return tokenize(text).map((token) => token.text);
}
