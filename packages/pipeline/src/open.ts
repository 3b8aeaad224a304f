export type { Adviser, Syllabus } from './adviser.js';
export { LONGEST_QUESTION, Model, type TrainingReport } from './model.js';
export { openModel, type OpenOptions } from './open-model.js';
