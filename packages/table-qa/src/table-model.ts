import { InputError } from '@kbqa/kb-index';
import { openEncoder, type CheckpointFiles, type Encoder, type EncoderOptions } from '@kbqa/text-encoder';
import { yieldToEventLoop } from '@kbqa/training';
import * as tf from '@tensorflow/tfjs-core';
import { isBlank } from './aggregation.js';
import { answerQuery, decline, type TableAnswer } from './answer.js';
import type { FlatPiece, Piece } from './flatten.js';
import { addTableEmbeddings, keepLayers, withTapasVocabulary } from './from-bert.js';
import { Network } from './network.js';
import { prepareQuery } from './query.js';
import { poolScores } from './scores.js';
import { select, type Selection } from './selection.js';
import { checkCounts, withFloats } from './settings.js';
import { checkTable, type Cell, type Table } from './table.js';

export interface TableModelOptions extends EncoderOptions {
  /** Whether a plain BERT gets the hints beside the paper's seven token types. The default is true. */
  hints?: boolean;
  /** The most tokens that are read at once. The default is 512. */
  maxTokens?: number;
  /** Cells are trimmed to this many tokens. It is saved with the model, and starts at 16 for a plain BERT. */
  cellTokens?: number;
  /** Keeps only this many of the first layers, for a model that is to be trained. */
  layers?: number;
}

export interface AnswerOptions {
  /** The `cells` of the answer before, for a follow-up question about the same table. */
  previous?: readonly Cell[];
  /** A question that needs more pieces of the table than this is declined. The default is 64. */
  maxPieces?: number;
  signal?: AbortSignal;
}

/** A larger table takes seconds to rank and match, for every question. */
const MOST_CELLS = 1_000_000;

/** TAPAS (Herzig et al. 2020). It owns its weights until `dispose`. */
export class TableModel {
  /** @internal */
  readonly network: Network;

  /** Use `open`, or `loadTableModel`. */
  constructor(
    encoder: Encoder,
    { hints = true, maxTokens = 512, cellTokens, layers }: TableModelOptions = {},
  ) {
    try {
      checkCounts({ maxTokens, cellTokens, layers });
      if (encoder.config.model_type !== 'tapas') addTableEmbeddings(encoder, hints);
      if (layers) keepLayers(encoder, layers);
      if (cellTokens) encoder.config.cell_tokens = cellTokens;
      this.network = new Network(encoder, maxTokens);
    } catch (error) {
      encoder.dispose();
      throw error;
    }
  }

  /** Opens the files of a TAPAS checkpoint, or those of a plain BERT that is to be trained. */
  static async open(files: CheckpointFiles, options: TableModelOptions = {}): Promise<TableModel> {
    return new TableModel(await openEncoder(withTapasVocabulary(files), options), options);
  }

  /** Whether it can count, sum and average. Otherwise it only selects cells. */
  get aggregates(): boolean {
    return this.network.aggregates;
  }

  async answer(question: string, table: Table, options: AnswerOptions = {}): Promise<TableAnswer> {
    const { previous, maxPieces = 64, signal } = options;
    const { network } = this;
    checkCounts({ maxPieces });
    if (!network.hasHeads) {
      throw new InputError(
        'The model is not trained to answer, or is disposed of. Call trainTableModel, or open a fine-tuned checkpoint.',
      );
    }
    checkTable(table);
    const size = table.header.length * table.rows.length;
    if (size === 0) return decline('The table is empty.');
    if (size > MOST_CELLS) return decline(`The table has more than ${MOST_CELLS} cells. Filter it first.`);
    if (isBlank(question)) return decline('The question is empty.');

    const query = prepareQuery(question, network.sheetOf(table), previous);
    return answerQuery(query, { window: network.window, maxPieces }, (pieces) =>
      this.read(network.flatten(query, pieces), signal),
    );
  }

  /** The files of a checkpoint that `open` and transformers' TapasForQuestionAnswering both open. */
  toFiles(): CheckpointFiles {
    const files = this.network.encoder.toFiles();
    return { ...files, 'config.json': withFloats(files['config.json']) };
  }

  dispose(): void {
    this.network.encoder.dispose();
  }

  /** Pieces are run one at a time, so that other work can run between them. */
  private async read(flats: readonly FlatPiece[], signal?: AbortSignal): Promise<Selection> {
    const { encoder, settings } = this.network;
    const results: { piece: Piece; runs: number[][]; aggregation?: number[] }[] = [];
    for (const flat of flats) {
      if (results.length > 0) await yieldToEventLoop();
      signal?.throwIfAborted();
      encoder.infer((pass) => {
        const [{ piece, runs, aggregation }] = this.network.logits(pass, [flat]);
        results.push({ piece, runs: runs.arraySync(), aggregation: aggregation?.arraySync() });
      });
    }
    return encoder.infer(() => {
      const logits = results.map(({ piece, runs, aggregation }) => ({
        piece,
        runs: tf.tensor2d(runs),
        aggregation: aggregation && tf.tensor1d(aggregation),
      }));
      return select(poolScores(logits, settings.allow_empty_column_selection));
    });
  }
}
