/** A word, a whole number, a symbol or the end of a sentence. */
interface Piece {
  text: string;
  /** Counts the stretches that a negation can reach across. */
  clause: number;
}

const NUMBER = String.raw`(?:(?<![\p{L}\p{N}])[-.])?\p{N}+(?:[-.,:/]\p{N}+)*`;
const IDEOGRAPH = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`;
const WORD = String.raw`(?:(?!${IDEOGRAPH})[\p{L}\p{M}])+(?:'t\b|(?:\p{N}+(?:\.\p{N}+)*)?)`;
const PIECE = new RegExp(String.raw`${NUMBER}|${IDEOGRAPH}|${WORD}|[\p{S}%#,;\n]|[.!?。](?!\S)`, 'gu');

/** "A" is left out, since it may name a button. */
const FILLER = /^(?:the|your|[,;\n])$/;
const SENTENCE_END = /^[.!?。]$/;
const NEGATION = /^(?:no|not|never|neither|nor|none|cannot|avoid|without|except|\p{L}+'t)$/u;
const CONDITION = /^(?:if|when|whenever|while|unless|until|although|because)$/;
const CONTRAST = /^(?:but|instead|so|[;\n])$/;
/** A bare yes or no is not something that a passage can hold. */
const NO_SPAN = /^(?:|yes|no|true|false|none|unknown|unanswerable|no answer|not enough information)$/;

function piecesOf(text: string): Piece[] {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[’‘]/g, "'")
    .replace(/[‐-–−]/g, '-');
  const pieces: Piece[] = [];
  let [clause, isCondition] = [0, false];
  for (const [piece] of plain.matchAll(PIECE)) {
    // A comma ends "if it does not start," but not "do not use alcohol, benzene or thinner".
    if (
      CONDITION.test(piece) ||
      CONTRAST.test(piece) ||
      SENTENCE_END.test(piece) ||
      (isCondition && piece === ',')
    )
      [clause, isCondition] = [clause + 1, CONDITION.test(piece)];
    // What "without" or "except" denies comes after it.
    else if (piece === 'without' || piece === 'except') clause++;
    if (!FILLER.test(piece)) pieces.push({ text: piece, clause });
  }
  return pieces;
}

const isNegation = ({ text }: Piece): boolean => NEGATION.test(text);

/**
 * Whether a context bears out generated text. It must have the same words, numbers and symbols, in order and with
 * nothing between them but "the", "your" and punctuation. It must not deny them, unless the question asks for that.
 */
export function isSupported(text: string, question: string, context: string): boolean {
  const claim = piecesOf(text).map((piece) => piece.text);
  while (SENTENCE_END.test(claim.at(-1) ?? '')) claim.pop();
  if (NO_SPAN.test(claim.join(' ').replace(/ ?[<>] ?/g, ''))) return false;

  const pieces = piecesOf(context);
  const asksForDenial = piecesOf(question).some(isNegation);
  return pieces.some((_, start) => {
    if (!claim.every((word, at) => pieces[start + at]?.text === word)) return false;
    const end = start + claim.length;
    const clauses = [pieces[start].clause, pieces[end - 1].clause];
    const dropsNegation = (piece: Piece, at: number) =>
      (at < start || at >= end) && clauses.includes(piece.clause) && isNegation(piece);
    return asksForDenial || !pieces.some(dropsNegation);
  });
}
