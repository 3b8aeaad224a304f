import type { ManualAnswer } from '@kbqa/answerer';
import type { VNode } from 'preact';

type Block = { kind: 'prose' | 'warning'; text: string } | { kind: 'list'; start: number; items: string[] };

const MARKER = /^\s*(\d+[.)]|[-*•–])\s+/;
/** A longer answer is set as prose. */
const HEADLINE_CHARACTERS = 60;

/** Finds the items and warnings among the lines of the text, so that each stays where the manual has it. */
function blocksOf({ text, items, warnings }: ManualAnswer): Block[] {
  const blocks = warnings
    .filter((warning) => !text.includes(warning))
    .map((text): Block => ({ kind: 'warning', text }));
  const lines = text.split('\n');
  let found = 0;
  for (let at = 0; at < lines.length;) {
    const standsHere = (piece: string): boolean =>
      piece
        .split('\n')
        .every((line, below) =>
          [lines[at + below], lines[at + below]?.replace(MARKER, '')].some(
            (own) => own?.trim() === line.trim(),
          ),
        );
    const item = found < items.length && standsHere(items[found]) ? items[found++] : undefined;
    const warning = item === undefined ? warnings.find(standsHere) : undefined;
    const last = blocks.at(-1);
    if (item !== undefined && last?.kind === 'list') last.items.push(item);
    else if (item !== undefined) blocks.push({ kind: 'list', start: found, items: [item] });
    else if (warning !== undefined) blocks.push({ kind: 'warning', text: warning });
    else if (lines[at].trim() !== '') blocks.push({ kind: 'prose', text: lines[at] });
    at += (item ?? warning ?? '').split('\n').length;
  }
  return blocks;
}

/** A short span, or the "Yes" or "No" with which a confirmation starts. */
function headlineOf({ type, text }: ManualAnswer): string {
  if (type === 'confirmation') return /^(Yes|No)\b\.?/.exec(text)?.[0] ?? '';
  return type === 'factoid' && text.length <= HEADLINE_CHARACTERS ? text : '';
}

export function ManualText({ answer }: { answer: ManualAnswer }): VNode {
  const { ordered, evidence } = answer;
  const headline = headlineOf(answer);
  const rest = answer.text.slice(headline.length).trim();
  const text = rest === evidence ? '' : rest;
  return (
    <>
      {headline && (
        <p class="headline" dir="auto">
          {headline}
        </p>
      )}
      {blocksOf({ ...answer, text }).map((block) => {
        if (block.kind === 'list') {
          const items = block.items.map((item) => <li>{item}</li>);
          return ordered ? (
            <ol start={block.start} dir="auto">
              {items}
            </ol>
          ) : (
            <ul dir="auto">{items}</ul>
          );
        }
        return block.kind === 'warning' ? (
          <p class="warning" role="note" aria-label="Warning" dir="auto">
            {block.text}
          </p>
        ) : (
          <p dir="auto">{block.text}</p>
        );
      })}
      {evidence && !text.includes(evidence) && <blockquote dir="auto">{evidence}</blockquote>}
    </>
  );
}
