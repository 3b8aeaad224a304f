// `npm start`: trains on real facts with no labelled questions, through the built command line.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { writeCountries } from './quick-start-facts.js';

const root = join(import.meta.dirname, '..');
const FACTS = '.cache/countries';
const MODEL = '.cache/countries-model';

const SAMPLE_QUESTIONS = [
  'What is the capital of Australia?',
  'Which languages do they speak in Switzerland?',
  'what money do they use in japan',
  'Which countries border Portugal?',
  'Nairobi is the capital of which country?',
  'Who is the president of France?',
  'What is the largest country in Africa?',
  'What is the capital of Atlantis?',
];

function kbqa(args: string[], input?: string): void {
  console.log(`\n$ npx kbqa ${args.join(' ')}`);
  const { status } = spawnSync(process.execPath, ['packages/kbqa/bin/kbqa.js', ...args], {
    cwd: root,
    input,
    stdio: [input === undefined ? 'inherit' : 'pipe', 'inherit', 'inherit'],
  });
  if (status !== 0) process.exit(status ?? 1);
}

console.log('The facts come from the world-countries package, under the Open Database License.');
await writeCountries(join(root, FACTS));
kbqa(['train', FACTS, '--out', MODEL]);
kbqa(['ask', MODEL], SAMPLE_QUESTIONS.join('\n'));
console.log('\nNow it takes your own questions, one a line.');
kbqa(['ask', MODEL]);
