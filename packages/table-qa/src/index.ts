export type { Aggregation } from './aggregation.js';
export type { TableAnswer } from './answer.js';
export { pretrainTableModel, type CaptionedTable, type TablePretrainOptions } from './pretrain.js';
export { TableModel, type AnswerOptions, type TableModelOptions } from './table-model.js';
export type { Cell, Table } from './table.js';
export {
  trainTableModel,
  type TableExample,
  type TableTrainOptions,
  type TableTrainResult,
} from './train.js';
