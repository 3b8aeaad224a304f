import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { paperExperiment } from './paper-experiment.js';

it('runs on files laid out as the SimpleQuestions download is', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'kbqa-paper-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const data = join(folder, 'SimpleQuestions_v2');
  mkdirSync(join(data, 'freebase-subsets'), { recursive: true });
  const write = (file, rows) => writeFileSync(file, rows.map((row) => `${row.join('\t')}\n`).join(''));

  const id = (path) => `www.freebase.com/${path}`;
  const films = [...'abcdefghijklmnopqrstuvwx'].map((letter) => ({
    mid: `m/0f${letter}`,
    name: `film${letter}`,
  }));
  const wordings = { 'film/film/directed_by': 'who directed', 'film/film/genre': 'what genre is' };
  const rowsOf = (some, last) =>
    some.flatMap(({ mid, name }) =>
      Object.entries(wordings).map(([predicate, wording]) => [
        id(mid),
        id(predicate),
        ...last(wording, name),
      ]),
    );
  const questionsOf = (some) => rowsOf(some, (wording, name) => [id('m/0o1'), `${wording} ${name}?`]);

  write(
    join(data, 'freebase-subsets', 'freebase-FB2M.txt'),
    rowsOf(films, () => [`${id('m/0o1')} ${id('m/0o2')}`]),
  );
  write(join(data, 'annotated_fb_data_train.txt'), questionsOf(films.slice(0, 12)));
  write(join(data, 'annotated_fb_data_valid.txt'), questionsOf(films.slice(12, 18)));
  write(join(data, 'annotated_fb_data_test.txt'), questionsOf(films.slice(18)));
  const names = join(folder, 'names.tsv');
  write(
    names,
    films.map(({ mid, name }) => [id(mid), name]),
  );

  const { questions, accuracy, accuracies } = await paperExperiment(data, { names, threads: 1, epochs: 30 });
  expect([questions, accuracy, accuracies.withoutSampling.value]).toEqual([12, 1, 1]);
});
