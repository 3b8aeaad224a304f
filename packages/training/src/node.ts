export { fileCheckpoints } from './file-checkpoints.js';
