import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { backpropagate } from '@kbqa/text-encoder';
import { readCheckpoint } from '@kbqa/text-encoder/node';
import { describe, expect, it } from 'vitest';
import reference from '../fixtures/reference.json';
import { prepareQuery } from './query.js';
import { argMax, cellsOfColumn, poolScores } from './scores.js';
import { select } from './selection.js';
import { TableModel } from './table-model.js';
import type { Cell } from './table.js';
import { batchLoss } from './train.js';

const { table, questions, variants } = reference;
const piece = { rows: [...table.rows.keys()], columns: [...table.header.keys()], cellTokens: Infinity };

async function open(checkpoint: string, changes = {}) {
  const files = await readCheckpoint(fileURLToPath(new URL(`../fixtures/${checkpoint}`, import.meta.url)));
  const config = { ...JSON.parse(files['config.json'].toString()), ...changes };
  return TableModel.open({ ...files, 'config.json': Buffer.from(JSON.stringify(config)) });
}

const queryOf = ({ network }: TableModel, { question, previous }: (typeof questions)[number]) =>
  prepareQuery(question, network.sheetOf(table), previous as Cell[]);

function expectClose(actual: ArrayLike<number>, expected: number[]) {
  const scale = Math.max(1, ...expected.map(Math.abs));
  expect(Array.from(actual, (value) => value / scale)).toEqual(
    expected.map((value) => expect.closeTo(value / scale, 3.7)),
  );
}

it("gives the tokens and the seven token types of transformers' tokenizer", async () => {
  const model = await open('sqa');
  for (const question of questions) {
    const [{ ids, types }] = model.network.flatten(queryOf(model, question), [piece]);
    expect(ids.join(' ')).toBe(question.ids);
    expect(types[0].map((_, type) => types.map((token) => token[type]).join(' '))).toEqual(question.types);
  }
});

it('saves a config in the very spelling of transformers, floats included', async () => {
  const saved = (await open('wtq')).toFiles()['config.json'];
  const original = await readFile(new URL('../fixtures/wtq/config.json', import.meta.url), 'utf8');
  const lines = (text: string) => text.split(/,?\n/).sort();
  expect(lines(new TextDecoder().decode(saved))).toEqual(lines(original));
});

describe.each(variants)(
  'beside transformers on $checkpoint with $changes',
  ({ checkpoint, changes, outputs }) => {
    it('gives the same logits and cells', async () => {
      const model = await open(checkpoint, changes);
      const { network } = model;
      for (const [place, question] of questions.entries()) {
        const expected = outputs[place];
        network.encoder.infer((pass) => {
          const logits = network.logits(pass, network.flatten(queryOf(model, question), [piece]));
          const scores = poolScores(logits, network.settings.allow_empty_column_selection);
          const column = argMax(scores.columnChoice.arraySync());
          expect(column).toBe(expected.column ?? table.header.length);
          if (expected.column !== null)
            expectClose(cellsOfColumn(scores, column).dataSync(), expected.cellLogits);
          expectClose(scores.aggregation?.dataSync() ?? [], expected.aggregationLogits ?? []);
          // Where transformers selects nothing, a look-up here takes the best cell.
          if (expected.cells.length > 0) expect(select(scores).cells).toEqual(expected.cells);
        });
      }
    });

    it('gives the same losses and gradients', async () => {
      const model = await open(checkpoint, changes);
      const { network } = model;
      const segments = network.encoder.weights.get('embeddings.token_type_embeddings_0.weight', [3, 8]);
      for (const [place, question] of questions.entries()) {
        if (question.cells.length === 0 && !model.aggregates) continue;
        const query = queryOf(model, question);
        const target = {
          sheet: query.sheet,
          cells: question.cells as Cell[],
          scalar: question.scalar ?? undefined,
        };
        segments.gradient.fill(0);
        const loss = backpropagate(network.encoder, (pass) =>
          batchLoss(network, pass, [{ query, pieces: [piece], target }]),
        );
        expectClose([loss], [outputs[place].loss]);
        expectClose(segments.gradient.subarray(8, 16), outputs[place].gradient);
      }
    });
  },
);
