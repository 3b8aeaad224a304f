// Trains TAPAS on SQA or WikiTableQuestions, and scores it. With --examples 0 it scores the checkpoint as it is.
//   npx tsx --conditions=@kbqa/source tools/benchmarks/tapas.ts --data DIR --out sqa \
//     --cell-tokens 3 --layers 3 --rate 3e-4 --new-rate 1.5e-3 --examples 10000 --epochs 2
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { fetchCheckpoint } from '@kbqa/checkpoints';
import { trainTableModel, type Cell, type Table, type TableModel, type TableExample } from '@kbqa/table-qa';
import { loadTableModel } from '@kbqa/table-qa/node';
import { writeCheckpoint } from '@kbqa/text-encoder/node';
import { createRandom } from '@kbqa/training';
import { print } from './command.js';
import { sameCells, sameValues, sequenceFigures } from './tapas-scoring.js';
import { readLines } from './text-sets.js';

interface Question {
  question: string;
  table: string;
  answers: string[];
  split: string;
  dev: boolean;
  sequence?: string;
  cells?: Cell[];
  canonical?: string[];
}

const { values: flags } = parseArgs({
  options: {
    data: { type: 'string', default: 'data' },
    model: { type: 'string', default: 'sentence-transformers/all-MiniLM-L6-v2' },
    set: { type: 'string', default: 'sqa' },
    out: { type: 'string' },
    /** How many training questions to draw, and how many sequences or questions to score. */
    examples: { type: 'string', default: 'Infinity' },
    scored: { type: 'string', default: 'Infinity' },
    split: { type: 'string', default: 'test' },
    /** Leaves out the questions about tables that this set trains on, for a model that has seen it. */
    'trained-on': { type: 'string' },
    epochs: { type: 'string', default: '1' },
    rate: { type: 'string', default: '2e-4' },
    'new-rate': { type: 'string', default: '1e-3' },
    'max-tokens': { type: 'string', default: '512' },
    'cell-tokens': { type: 'string' },
    layers: { type: 'string' },
    'no-hints': { type: 'boolean', default: false },
    threads: { type: 'string', default: '2' },
  },
});

const read = <Row>(set: string, name: string): Row[] =>
  readLines(join(flags.data, 'text', set, `${name}.jsonl.gz`));
const tables = new Map(read<Table & { id: string }>(flags.set, 'tables').map((table) => [table.id, table]));
const questions = read<Question>(flags.set, 'questions');
const splitOf = ({ split, dev }: Question): string => (dev ? 'dev' : split);
const draw = <Item>(items: Item[], count: string): Item[] =>
  createRandom(0).shuffle(items).slice(0, Number(count));

/** A question that stands alone is a sequence of one. */
function sequencesOf(split: string): Question[][] {
  const sequences = new Map<unknown, Question[]>();
  for (const question of questions.filter((question) => splitOf(question) === split)) {
    const key = question.sequence ?? question;
    sequences.set(key, [...(sequences.get(key) ?? []), question]);
  }
  return [...sequences.values()];
}

const cpuSeconds = (): number => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;

async function trainOn(model: TableModel): Promise<object> {
  const examples = sequencesOf('train').flatMap((sequence) =>
    sequence.map(({ question, table, answers, cells }, place): TableExample => ({
      ...{ question, table: tables.get(table)!, previous: sequence[place - 1]?.cells },
      ...(cells ? { cells } : { answers }),
    })),
  );
  const drawn = draw(examples, flags.examples);
  let reportAt = 0;
  const { history, skipped } = await trainTableModel(model, drawn, {
    ...{ epochs: Number(flags.epochs), rate: Number(flags.rate), newRate: Number(flags['new-rate']) },
    // So short a run cannot overfit, and small pieces let it see far more questions.
    ...{ dropout: false, sampleRows: 4, sampleColumns: 5, maxPieces: 1 },
    onProgress({ done, total, loss }) {
      if (done < reportAt) return;
      reportAt += total / 20;
      console.error(`${done} of ${total}: loss ${loss.toFixed(3)} after ${cpuSeconds().toFixed(0)} s of CPU`);
    },
  });
  return { examples: drawn.length, skipped: skipped.length, loss: history.at(-1)?.loss };
}

async function score(model: TableModel): Promise<object> {
  const seen = flags['trained-on'] ? read<Question>(flags['trained-on'], 'questions') : [];
  const seenTables = new Set(
    seen.filter((question) => splitOf(question) === 'train').map(({ table }) => table),
  );
  const unseen = sequencesOf(flags.split).filter(([{ table }]) => !seenTables.has(table));
  const outcomes: boolean[][] = [];
  const kinds: Record<string, { given: number; right: number }> = {};
  for (const sequence of draw(unseen, flags.scored)) {
    let previous: Cell[] = [];
    const own: boolean[] = [];
    for (const { question, table: id, answers, canonical, cells } of sequence) {
      const table = tables.get(id)!;
      const answer = await model.answer(question, table, { previous });
      previous = answer.cells;
      const values =
        answer.aggregation === 'none'
          ? previous.map(([row, column]) => table.rows[row][column])
          : [answer.text];
      const right = cells ? sameCells(answer.cells, cells) : sameValues(values, answers, canonical);
      own.push(right);
      const kind = (kinds[answer.reason ? 'declined' : answer.aggregation] ??= { given: 0, right: 0 });
      kind.given++;
      kind.right += Number(right);
    }
    outcomes.push(own);
  }
  const figures = sequenceFigures(outcomes);
  return {
    questions: outcomes.flat().length,
    ...(flags.set === 'sqa' ? figures : { all: figures.all }),
    kinds,
  };
}

const model = await loadTableModel(await fetchCheckpoint(flags.model), {
  threads: Number(flags.threads),
  hints: !flags['no-hints'],
  maxTokens: Number(flags['max-tokens']),
  layers: flags.layers ? Number(flags.layers) : undefined,
  cellTokens: flags['cell-tokens'] ? Number(flags['cell-tokens']) : undefined,
});

if (Number(flags.examples) > 0) {
  print({
    set: flags.set,
    backend: model.network.encoder.device.backend,
    ...(await trainOn(model)),
    cpuSeconds: cpuSeconds(),
  });
  if (flags.out) await writeCheckpoint(flags.out, model.toFiles());
}
const start = cpuSeconds();
const figures = await score(model);
const peakMB = (process.resourceUsage().maxRSS * 1024) / 1e6;
print({ set: flags.set, split: flags.split, ...figures, cpuSeconds: cpuSeconds() - start, peakMB });
