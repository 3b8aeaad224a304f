import { poolRows, startsOf, takeRows, type Encoder, type EncoderInput, type Pass } from '@kbqa/text-encoder';
import * as tf from '@tensorflow/tfjs-core';
import { AGGREGATIONS, isBlank } from './aggregation.js';
import { flatten, type FlatPiece, type Piece } from './flatten.js';
import { emptyIdOf, typeTable } from './from-bert.js';
import type { Window } from './pieces.js';
import type { Query } from './query.js';
import type { PieceLogits } from './scores.js';
import { readSettings, type TapasSettings } from './settings.js';
import { prepareSheet, type Sheet } from './sheet.js';
import type { Table } from './table.js';

const OPERATORS = 'aggregation_classifier';

export const inputOf = ({ ids, positions, types }: FlatPiece): EncoderInput => ({
  ids,
  positions,
  types: Object.fromEntries(types[0].map((_, type) => [typeTable(type), types.map((token) => token[type])])),
});

/** The encoder with TAPAS's heads, whose weights are named as in transformers. */
export class Network {
  settings: TapasSettings;
  readonly window: Window;
  private readonly rowLimit: number;
  private readonly empty: number;

  constructor(
    readonly encoder: Encoder,
    maxTokens: number,
  ) {
    this.settings = readSettings(encoder.config);
    this.rowLimit = Math.min(this.settings.max_num_rows, this.settings.type_vocab_sizes[2]);
    this.window = {
      tokens: Math.min(maxTokens, encoder.config.max_position_embeddings),
      rows: this.rowLimit - 2,
      cellTokens: this.settings.cell_tokens,
    };
    this.empty = emptyIdOf(encoder);
  }

  get hasHeads(): boolean {
    return this.encoder.weights.shapeOf('output_weights') !== undefined;
  }

  get aggregates(): boolean {
    return this.settings.num_aggregation_labels > 0;
  }

  sheetOf(table: Table): Sheet {
    return prepareSheet(table, (text) => {
      const ids = isBlank(text) ? [] : this.encoder.tokenizer.ids(text);
      return ids.length > 0 ? ids : [this.empty];
    });
  }

  flatten(query: Query, pieces: readonly Piece[]): FlatPiece[] {
    return flatten(query, pieces, {
      start: this.encoder.tokenizer.cls,
      separator: this.encoder.tokenizer.sep,
      typeSizes: this.settings.type_vocab_sizes,
      rowLimit: this.rowLimit,
      resetPositions: this.settings.reset_position_index_per_cell,
    });
  }

  /** Makes the heads that are missing, and puts them all among the weights that train. */
  addHeads(aggregation: boolean): void {
    const { weights, config } = this.encoder;
    config.architectures = ['TapasForQuestionAnswering'];
    this.head('output');
    this.head('column_output');
    if (aggregation && !this.aggregates) {
      // "None" starts as the likelier, so an answer that stands in the table is first taken as a look-up.
      this.operators().bias.values[0] = Math.log(4.5);
      Object.assign(config, {
        num_aggregation_labels: AGGREGATIONS.length,
        use_answer_as_supervision: true,
        answer_loss_per_operator: true,
        answer_loss_importance: 40,
        cell_selection_preference: 0.5,
      });
      this.settings = readSettings(config);
    }
    if (!this.aggregates) return;
    this.operators();
    weights.dense('pooler.dense', config.hidden_size, config.hidden_size, 'random');
  }

  logits(pass: Pass, flats: readonly FlatPiece[]): PieceLogits[] {
    const inputs = flats.map(inputOf);
    const hidden = pass.encode(inputs);
    let end = 0;
    const runs = flats.flatMap(({ lengths }) => lengths.map((length) => Array.from({ length }, () => end++)));
    // The heads are linear, so the mean of a cell's tokens can be taken first.
    const means = poolRows(pass.dropout(hidden), runs);
    const asCells = tf.div<tf.Tensor2D>(pass.dense(means, this.head('output')), this.settings.temperature);
    const both = tf.concat([asCells, pass.dense(means, this.head('column_output'))], 1);
    const operators = this.aggregates
      ? pass.dense(pass.pooler(takeRows(hidden, startsOf(inputs))), this.operators())
      : undefined;
    let run = 0;
    return flats.map(({ piece, lengths }, place) => ({
      piece,
      runs: takeRows(
        both,
        lengths.map(() => run++),
      ),
      aggregation: operators && tf.reshape(takeRows(operators, [place]), [-1]),
    }));
  }

  private head(name: string) {
    const { weights, config } = this.encoder;
    return {
      weight: weights.get(`${name}_weights`, [config.hidden_size], 0),
      bias: weights.get(`${name}_bias`, [], 0),
    };
  }

  private operators() {
    return this.encoder.weights.dense(OPERATORS, AGGREGATIONS.length, this.encoder.config.hidden_size, 0);
  }
}
