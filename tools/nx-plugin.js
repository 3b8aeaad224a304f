import { basename, dirname } from 'node:path';

// Gives each package its targets, whose commands are in nx.json, and the tag that the import rules name.
const projectAt = (root) => ({
  tags: [`package:${basename(root)}`],
  targets: { bundle: {}, build: {}, test: {}, lint: {} },
});

export const createNodes = [
  'packages/*/package.json',
  (files) => files.map((file) => [file, { projects: { [dirname(file)]: projectAt(dirname(file)) } }]),
];
