export { checkWritable, flushFolder, holdsManifest, readFolder, writeFolder } from './model-folder.js';
export { MANIFEST_FILE } from './manifest.js';
