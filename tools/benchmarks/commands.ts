// Times each command from start to exit, on a small input and on a large one.
//   tsx tools/benchmarks/commands.ts --data DIR --work DIR --manual MODEL
// --manual is a model of aws-docs, as manuals.ts makes it.
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { findSplit, readQuestions } from '@kbqa/eval-harness/node';
import { open } from 'kbqa';
import { kbqa, print } from './command.js';
import { documentsOf } from './manual-sets.js';
import { startServer } from './serve-client.js';

const text = { type: 'string' } as const;
const { values } = parseArgs({ options: { data: text, work: text, manual: text } });
const { data = '.', work = '.' } = values;
const at = (name: string) => join(work, name);
const time = (name: string, args: string[], input?: string) =>
  print({ name, ...kbqa(args, input), output: undefined });

mkdirSync(work, { recursive: true });
cpSync(values.manual ?? '', at('large-manual'), { recursive: true });

for (const [size, set, question] of [
  ['small', 'geoquery', 'what is the capital of texas'],
  ['large', 'simplequestions', 'where was barack obama born'],
]) {
  const folder = join(data, set);
  time(`train, ${size}`, ['train', folder, '--out', at(size)]);
  time(`index, ${size}`, ['index', folder, '--out', at(`${size}-index`)]);
  time(`ask, ${size}`, ['ask', at(size), question]);
  time(`mcp, ${size}`, ['mcp', at(size)]);
  time(`eval, ${size}`, ['eval', at(size), findSplit(folder, 'valid')!]);
  const start = performance.now();
  const server = await startServer(at(size), 2);
  print({ name: `serve, ${size}`, seconds: (performance.now() - start) / 1000 });
  await server.stop();
  const [label] = await readQuestions(findSplit(folder, 'valid')!);
  writeFileSync(
    at('label.tsv'),
    [label.subject, label.path.join('/'), label.answers[0], label.question].join('\t'),
  );
  time(`teach, ${size}`, ['teach', at(size), '--labels', at('label.tsv')]);
  const model = await open(at(size));
  writeFileSync(at('more.tsv'), `A new thing\t${model.kb.predicates[0].id}\tanother\n`);
  model.close();
  time(`facts --add, ${size}`, ['facts', at(size), '--add', at('more.tsv')]);
}
const guide = join(data, 'text/manuals/crosspoint-reader.md');
time('manual, small', ['manual', guide, '--out', at('small-manual')]);
time('manual again, small', ['manual', guide, '--out', at('small-manual')]);
time('ask a manual, small', ['ask', at('small-manual'), 'How do I take a screenshot?']);
time('adapt, small', ['adapt', at('small-manual')]);
time('manual again, large', ['manual', documentsOf(data, 'aws-docs', work), '--out', at('large-manual')]);
time('ask a manual, large', ['ask', at('large-manual'), 'How do I stop a DB instance?']);
