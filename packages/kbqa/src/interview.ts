import { createInterface } from 'node:readline';
import { ReadingResolver, twoPlaces, type Answerer, type Reading } from '@kbqa/answerer';
import { isPair, labelFromAnswers } from '@kbqa/candidate-gen';
import type { KnowledgeBase, LabelledQuestion, Path } from '@kbqa/kb-index';
import { printable } from './terminal.js';

const HELP = [
  'Reply with the number of the right reading, or type the right answer.',
  '  = 18   an answer that is a number or one of these letters; | separates several',
  '  p      list the other predicates of the subject',
  '  d      the question should be declined',
  '  s      skip it (or just press Enter)',
  '  q      stop, and learn from the replies so far',
];
const PREVIEW = { values: 3, characters: 80 };

export interface InterviewOptions {
  input: NodeJS.ReadableStream;
  output: NodeJS.WritableStream;
  /** The next prompt waits for this. */
  keep: (correction: LabelledQuestion) => Promise<void>;
}

/** Asks a person what each question means, until they quit or the input ends. */
export async function interview(
  model: Pick<Answerer, 'ask'> & { kb: KnowledgeBase },
  questions: readonly string[],
  { input, output, keep }: InterviewOptions,
): Promise<void> {
  const { kb } = model;
  const say = (...lines: string[]) => lines.forEach((line) => output.write(`${printable(line)}\n`));
  const terminal = createInterface({ input, output, prompt: '> ' });
  const replies = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.on('close', () => (isOpen = false));

  async function nextReply(): Promise<string> {
    if (isOpen) terminal.prompt();
    const reply = await replies.next();
    if (reply.done || !terminal.terminal) say('');
    return reply.done ? 'q' : reply.value.trim();
  }

  async function typedAnswer(question: string, reply: string): Promise<LabelledQuestion | undefined> {
    const answers = reply
      .replace(/^=/, '')
      .split('|')
      .map((answer) => answer.trim());
    const [label] = await labelFromAnswers(kb, [{ question, subject: '', path: [], answers }]);
    if (isPair(label))
      return void say('No path from a name in the question gives just that answer. Type ? for help.');
    say(`Understood as ${(await readingsOf(label.subject, [label.path], kb))[0].label}.`);
    return label;
  }

  async function settle(question: string, readings: Reading[]): Promise<LabelledQuestion | 'skip' | 'quit'> {
    for (let listed = 0; ;) {
      for (; listed < readings.length; listed++) say(`  ${listed + 1}. ${describe(readings[listed])}`);
      const reply = await nextReply();
      if (/^(q|quit)$/i.test(reply)) return 'quit';
      if (/^(s|skip|)$/i.test(reply)) return 'skip';
      if (/^(d|decline)$/i.test(reply)) return { question, subject: '', path: [], answers: [] };
      if (/^(\?|help)$/i.test(reply)) say(...HELP);
      else if (/^p$/i.test(reply)) {
        readings = [...readings, ...(await otherReadings(readings, kb))];
        if (readings.length === listed) say('There are no others.');
      } else if (/^\d+$/.test(reply)) {
        const picked = readings[Number(reply) - 1];
        if (picked) return { question, subject: picked.subject.id, path: picked.path, answers: [] };
        say(`There is no reading ${reply}. If that is the answer, type "= ${reply}".`);
      } else {
        const label = await typedAnswer(question, reply);
        if (label) return label;
      }
    }
  }

  say(...HELP);
  try {
    for (const [position, question] of questions.entries()) {
      const { readings, status, confidence } = await model.ask(question);
      say(
        '',
        `[${position + 1}/${questions.length}] ${question}  (${status}, confidence ${twoPlaces(confidence)})`,
      );
      if (readings.length === 0) say('  It names nothing in the knowledge base.');
      const outcome = await settle(question, readings);
      if (outcome === 'quit') return;
      if (outcome !== 'skip') await keep(outcome);
    }
  } finally {
    terminal.close();
  }
}

function describe({ label, answers, total }: Reading): string {
  const shown = answers
    .slice(0, PREVIEW.values)
    .map(({ name }) => name)
    .join(', ');
  const cut = shown.length > PREVIEW.characters ? `${shown.slice(0, PREVIEW.characters)}…` : shown;
  const more = total > PREVIEW.values ? ` and ${total - PREVIEW.values} more` : '';
  return `${label} = ${cut || '(not recorded)'}${more}`;
}

async function readingsOf(id: string, paths: readonly Path[], kb: KnowledgeBase): Promise<Reading[]> {
  const subject = kb.entity(id);
  if (subject === undefined) return [];
  const mention = { start: 0, end: 0 };
  const [readings] = await new ReadingResolver(kb).resolve([
    paths.map((path) => ({ subject, path, mention, kind: 'values', probability: 0 })),
  ]);
  return readings;
}

/** The single steps from the readings' subjects that are not listed yet. */
async function otherReadings(listed: readonly Reading[], kb: KnowledgeBase): Promise<Reading[]> {
  const others: Reading[] = [];
  for (const id of new Set(listed.map(({ subject }) => subject.id))) {
    const entity = kb.entity(id);
    const [steps = []] = entity === undefined ? [] : await kb.steps([entity]);
    const isListed = (step: string): boolean =>
      listed.some(({ subject, path }) => subject.id === id && path.length === 1 && path[0] === step);
    others.push(
      ...(await readingsOf(
        id,
        steps.filter((step) => !isListed(step)).map((step) => [step]),
        kb,
      )),
    );
  }
  return others;
}
