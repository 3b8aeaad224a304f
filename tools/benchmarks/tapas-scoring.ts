import type { Cell } from '@kbqa/table-qa';

const share = (outcomes: readonly boolean[]): number =>
  (100 * outcomes.filter(Boolean).length) / outcomes.length;

/** SQA's rule: exactly the labelled cells. */
export function sameCells(predicted: readonly Cell[], labelled: readonly Cell[]): boolean {
  const key = (cells: readonly Cell[]): string => [...new Set(cells.map(String))].sort().join(' ');
  return key(predicted) === key(labelled);
}

/** SQA's figures, in percent, from whether each question of each sequence was right. */
export function sequenceFigures(sequences: readonly (readonly boolean[])[]): Record<string, number> {
  const at = (position: number): number =>
    share(sequences.flatMap((all) => all.slice(position, position + 1)));
  return {
    all: share(sequences.flat()),
    seq: share(sequences.map((all) => all.every(Boolean))),
    q1: at(0),
    q2: at(1),
    q3: at(2),
  };
}

/** Drops what WikiTableQuestions' scoring ignores: accents, kinds of quote and dash, and trailing notes. */
function normalise(text: string): string {
  let plain = text
    .normalize('NFKD')
    .replace(/\p{Mn}/gu, '')
    .replace(/[‘’´`]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑‒–—−]/g, '-');
  for (let before = ''; before !== plain;) {
    before = plain;
    plain = plain
      .trim()
      .replace(/(?<=.)(?:\[[^\]]*\]| \([^)]*\))$|[•♦†‡*#+]$/, '')
      .replace(/^"([^"]*)"$/, '$1');
  }
  return plain.replace(/\.$/, '').replace(/\s+/g, ' ').toLowerCase();
}

/** WikiTableQuestions' rule: the same set of values, each equal as text or as a number. */
export function sameValues(
  predicted: readonly string[],
  answers: readonly string[],
  canonical: readonly string[] = answers,
): boolean {
  const values = [...new Set(predicted.map(normalise))];
  const isFound = (answer: string, place: number): boolean =>
    values.some(
      (value) => value === normalise(answer) || (value !== '' && Math.abs(+value - +canonical[place]) < 1e-6),
    );
  return values.length === new Set(answers.map(normalise)).size && answers.every(isFound);
}
