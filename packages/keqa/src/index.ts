export { trainTransE, type TransEOptions } from './transe-training.js';
export { TransE, type Neighbour, type Side } from './transe.js';
