import { createInterface } from 'node:readline';
import type { AskOptions } from '@kbqa/answerer';
import { settlementsOf, type AnyAnswer, type AnyAnswerer } from './settlements.js';
import { printable } from './terminal.js';

export interface PromptOptions extends AskOptions {
  input: NodeJS.ReadableStream;
  /** Where the prompt and its hints go. */
  output: NodeJS.WritableStream;
  show: (answer: AnyAnswer) => Promise<void>;
}

/** Takes questions until the input ends. After an ambiguous one, a number picks a reading. */
export async function promptForQuestions(answerer: AnyAnswerer, options: PromptOptions): Promise<void> {
  const { input, output, show, ...asking } = options;
  const hint = (text: string) => output.write(`${printable(text)}\n`);
  const lines = createInterface({ input, output, prompt: '? ' });
  let isOpen = true;
  lines.on('close', () => (isOpen = false));
  let ambiguous: AnyAnswer | undefined;

  async function respond(line: string): Promise<void> {
    if (ambiguous && /^\d+$/.test(line)) {
      const settlement = settlementsOf(ambiguous)[Number(line) - 1];
      if (settlement) return show(await answerer.ask(ambiguous.question, { ...asking, ...settlement }));
    } else {
      const answer = await answerer.ask(line, asking);
      await show(answer);
      ambiguous = answer.status === 'ambiguous' && answer.rivals.length > 0 ? answer : undefined;
    }
    if (ambiguous) hint(`Type a number from 1 to ${ambiguous.rivals.length}, or another question.`);
  }

  hint('Ask a question. Press Ctrl+D to leave.');
  lines.prompt();
  try {
    for await (const line of lines) {
      if (line.trim()) await respond(line.trim());
      if (isOpen) lines.prompt();
    }
  } finally {
    lines.close();
    output.write('\n');
  }
}
