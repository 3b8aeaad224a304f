export type { Adviser, Syllabus } from './adviser.js';
export { keqaTrials } from './keqa-trials.js';
export { Model, type TrainingReport } from './model.js';
export { openModel, type OpenOptions } from './open-model.js';
export { recipeOf, type Recipe } from './recipe.js';
export { retrainModel, withFacts, type RetrainOptions } from './retrain.js';
export { PRESETS, type KeqaSettings, type Preset, type Settings } from './settings.js';
export { trainModel } from './train-model.js';
export type { TrainOptions } from './train-options.js';
