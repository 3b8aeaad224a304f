import { openEncoder, randomCheckpoint } from '@kbqa/text-encoder';
import { createRandom } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { beforeAll, describe, expect, it } from 'vitest';
import { pretrainTableModel, TableModel, trainTableModel, type Cell, type Table } from './index.js';
import { chooseMasked } from './pretrain.js';

const WORDS =
  'how many rows have add up all points what is the mean for list each score of which team them red blue 20 21 22 23 24 25 26 27 28 29';

/** A tiny random BERT. Its weights are scaled up so that, as in a pretrained one, the words reach [CLS]. */
async function open(options = {}) {
  const encoder = await openEncoder(await randomCheckpoint([WORDS], { num_hidden_layers: 1 }));
  for (const { name, values, shape } of encoder.weights.inUse) {
    const factor = name.includes('word_') ? 40 : shape.length === 2 && !name.includes('embeddings') ? 8 : 1;
    values.set(values.map((value) => value * factor));
  }
  return TableModel.open(encoder.toFiles(), options);
}

const random = createRandom(1);
function tableOf(length: number): Table {
  const teams = random.shuffle(
    Array.from({ length }, (_, row) => (row < length - 1 - (row % 2) ? 'red' : 'blue')),
  );
  return { header: ['team', 'points'], rows: teams.map((team) => [team, String(20 + random.integer(10))]) };
}

/** Questions about one team, with their answers as a plain program gives them. */
function questionsOf(table: Table, team: string) {
  const points = table.rows.filter(([own]) => own === team).map(([, points]) => Number(points));
  const sum = points.reduce((a, b) => a + b);
  return [
    { question: `how many rows have ${team}`, answers: [points.length], aggregation: 'count' },
    { question: `add up all ${team} points`, answers: [sum], aggregation: 'sum' },
    { question: `what is the mean for ${team}`, answers: [sum / points.length], aggregation: 'average' },
    { question: `list each score of ${team}`, answers: points, aggregation: 'none' },
  ].map((example) => ({ ...example, table, answers: example.answers.map(String) }));
}

describe('a model trained on answers alone', () => {
  let model: TableModel;
  beforeAll(async () => {
    model = await open({ maxTokens: 24 });
    const examples = Array.from({ length: 120 }, (_, place) =>
      questionsOf(tableOf(3 + (place % 3)), random.pick(['red', 'red', 'blue'])),
    ).flat();
    await trainTableModel(model, examples, {
      epochs: 2,
      batchSize: 4,
      rate: 5e-3,
      newRate: 2e-2,
      dropout: false,
    });
  }, 60_000);

  it.each([5, 40])('counts, sums, averages and looks up in a new table of %i rows', async (length) => {
    for (const { question, table, answers, aggregation } of questionsOf(tableOf(length), 'red')) {
      const answer = await model.answer(question, table);
      expect(answer).toMatchObject({ aggregation, rowsRead: length, reason: null });
      expect(answer.text.split(', ').map(Number)).toEqual(
        answers.map((text) => expect.closeTo(Number(text))),
      );
    }
  });

  it('answers the same once saved and opened, and leaves no tensor behind', async () => {
    const [table, before] = [tableOf(4), tf.memory().numTensors];
    const copy = await TableModel.open(model.toFiles());
    expect(await copy.answer('add up all red points', table)).toEqual(
      await model.answer('add up all red points', table),
    );
    copy.dispose();
    expect(tf.memory().numTensors).toBe(before);
    await expect(copy.answer('how many red', table)).rejects.toThrow(/disposed/);
  });

  it('takes a short row as ending in empty cells, and names any other fault', async () => {
    const header = ['team', 'points'];
    const ask = (rows: unknown, options = {}) =>
      model.answer('how many red', { header, rows } as Table, options);
    expect(await ask([['red'], ['red', '5', '']])).toEqual(
      await ask([
        ['red', ''],
        ['red', '5'],
      ]),
    );
    expect((await ask([])).reason).toBe('The table is empty.');
    await expect(ask([['red', '5', '6']])).rejects.toThrow('rows[0] has 3 cells');
    await expect(ask([['red', 5]])).rejects.toThrow('rows[0] is not a list of strings');
    await expect(ask([['red', '5']], { previous: [[1, 0]] })).rejects.toThrow('outside the table');
    await expect(ask([['red', '5']], { signal: AbortSignal.abort() })).rejects.toThrow(/abort/);
  });
});

it("learns follow-ups from the paper's token types alone", async () => {
  const model = await open({ hints: false });
  const followUp = (row: number) => ({
    question: 'which of them',
    table: tableOf(3),
    previous: [[row, 0]] as Cell[],
  });
  const examples = Array.from({ length: 96 }, (_, place) => followUp(place % 3));
  const labelled = examples.map((example) => ({ ...example, cells: example.previous }));
  await trainTableModel(model, labelled, { epochs: 2, batchSize: 4, rate: 3e-3, newRate: 3e-2 });
  expect(model.aggregates).toBe(false);
  for (const { question, table, previous } of [0, 1, 2].map(followUp)) {
    expect((await model.answer(question, table, { previous })).cells).toEqual(previous);
  }
});

it('says which examples teach nothing, and why', async () => {
  const model = await open({ maxTokens: 24 });
  const examples = [
    { question: 'which team', table: tableOf(3), answers: ['red'] },
    { question: 'which team', table: tableOf(3), answers: ['green'] },
    { question: 'total points', table: tableOf(99), answers: ['700'] },
  ];
  await expect(model.answer('which team', tableOf(3))).rejects.toThrow(/not trained/);
  expect((await trainTableModel(model, examples)).skipped).toEqual([
    { example: 1, reason: expect.stringContaining('No column holds the answer') },
    { example: 2, reason: expect.stringContaining('all 99 rows') },
  ]);
  await expect(trainTableModel(model, [{ question: 'which', table: tableOf(3) }])).rejects.toThrow(
    'examples[0]',
  );
});

it('saves only the layers that it keeps', async () => {
  const cut = await TableModel.open(await randomCheckpoint(['a'], { num_hidden_layers: 3 }), { layers: 1 });
  const { weights, config } = (await TableModel.open(cut.toFiles())).network.encoder;
  expect(config.num_hidden_layers).toBe(1);
  expect(weights.names.filter((name) => /layer\.[12]/.test(name))).toEqual([]);
});

it("gives a plain BERT's first spare word piece to empty cells", async () => {
  const files = await randomCheckpoint(['spare']);
  const vocabulary = new TextDecoder().decode(files['vocab.txt']).replace('spare', '[unused1]');
  const model = await TableModel.open({ ...files, 'vocab.txt': new TextEncoder().encode(vocabulary) });
  const { tokensOf } = model.network.sheetOf(tableOf(1));
  expect(['', 'N/A', '–'].flatMap(tokensOf)).toEqual([5, 5, 5]);
  expect(new TextDecoder().decode(model.toFiles()['vocab.txt']).split('\n')[5]).toBe('[EMPTY]');
});

describe('pre-training', () => {
  it('masks whole cells, and never [CLS] or [SEP]', () => {
    const flat = { lengths: [3, 2, 3] } as Parameters<typeof chooseMasked>[0];
    const drawn = Array.from({ length: 40 }, () => chooseMasked(flat, 0.15, random).join());
    expect(new Set(drawn)).toEqual(new Set(['1', '3,4', '5,6,7']));
  });

  it('learns what a column holds, and keeps no head', async () => {
    const model = await open();
    const names = model.network.encoder.weights.names.sort();
    const table = { header: ['team', 'points'], rows: Array.from({ length: 4 }, () => ['red', '27']) };
    const { history } = await pretrainTableModel(model, [{ table, text: 'red team' }], {
      epochs: 80,
      rate: 1e-2,
      newRate: 1e-2,
      maskedShare: 0.3,
    });
    const mean = (records: typeof history) =>
      records.reduce((sum, { loss }) => sum + loss, 0) / records.length;
    expect(mean(history.slice(-10))).toBeLessThan(mean(history.slice(0, 5)) / 3);
    expect(model.network.encoder.weights.names.sort()).toEqual(names);
  });
});
