// Loads every built entry of every package, as ESM and as CommonJS, and checks that both export the same names.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, posix } from 'node:path';

const require = createRequire(import.meta.url);
const packages = join(import.meta.dirname, '..', 'packages');

for (const folder of readdirSync(packages)) {
  const { name, exports } = require(join(packages, folder, 'package.json'));
  for (const entry of Object.keys(exports).map((path) => posix.join(name, path))) {
    assert.deepEqual(Object.keys(require(entry)).sort(), Object.keys(await import(entry)).sort(), entry);
  }
}
