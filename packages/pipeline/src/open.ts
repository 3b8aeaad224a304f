export type { Adviser, Syllabus } from './adviser.js';
export { Model, type TrainingReport } from './model.js';
export { openModel, type OpenOptions } from './open-model.js';
export { openUrl } from './open-url.js';
