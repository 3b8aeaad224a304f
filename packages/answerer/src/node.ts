export { checkWritable, holdsManifest, readFolder, writeFolder } from './model-folder.js';
