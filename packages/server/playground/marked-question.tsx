import type { Answer, Reading } from '@kbqa/answerer';
import type { ComponentChild, VNode } from 'preact';
import { wordsOf } from './completions.js';

interface Props extends Pick<Answer, 'question' | 'unexplained'> {
  mention: Reading['mention'];
}

/** The question, with the name of its subject marked, and a line under each word that nothing accounts for. */
export function MarkedQuestion({ question, mention: { start, end }, unexplained }: Props): VNode {
  return (
    <p class="question" dir="auto">
      {underline(question.slice(0, start), unexplained)}
      {start < end && <mark title="The subject of the question">{question.slice(start, end)}</mark>}
      {underline(question.slice(end), unexplained)}
    </p>
  );
}

function underline(text: string, unexplained: string[]): ComponentChild[] {
  const pieces: ComponentChild[] = [];
  let done = 0;
  for (const { index, segment } of wordsOf(text).filter((word) => unexplained.includes(word.segment))) {
    pieces.push(text.slice(done, index), <u>{segment}</u>);
    done = index + segment.length;
  }
  return [...pieces, text.slice(done)];
}
