export { checkWritable, flushFolder, holdsManifest, readFolder, writeFolder } from './model-folder.js';
export { MANIFEST_FILE, type StoredModel } from './manifest.js';
export { expectSoleWriter } from './sole-writer.js';
