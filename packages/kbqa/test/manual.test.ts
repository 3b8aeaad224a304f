import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough, Readable } from 'node:stream';
import { writeFolder } from '@kbqa/answerer/node';
import { indexManual } from '@kbqa/manual-qa/node';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { lamp } from '../../server/test/lamp.js';
import { run } from '../src/cli.js';
import { manual, open } from '../src/index.js';
import { withLiveModel } from '../src/live-model.js';
import { openShowingProgress } from '../src/open.js';
import { promptForQuestions } from '../src/prompt.js';

const { closed, batches, listeners } = vi.hoisted(() => ({ closed: [], batches: [], listeners: [] }));

// The real packages need checkpoints. This manual is always the lamp's, and its folder holds only its edition.
vi.mock('@huggingface/transformers', () => ({}));
vi.mock('@kbqa/manual-qa/node', () => {
  const edition = (name, report) => ({
    ...lamp,
    report,
    askMany: (questions, options) => (batches.push(questions), lamp.askMany(questions, options)),
    overview: async () => ({ ...(await lamp.overview()), examples: [name] }),
    thresholdFor: (maxError) => lamp.thresholdFor(name === 'uncertified' ? 0.001 : maxError),
    close: async () => void closed.push(name),
  });
  return {
    indexManual: vi.fn(async ([name], { out, questions = [], onSkipped }) => {
      const skipped = ['It has no text.', 'Page 2 is broken.'].map((reason) => ({
        file: 'scan.pdf',
        reason,
      }));
      skipped.forEach(onSkipped);
      await writeFolder(out, { kind: 'manual', files: { edition: Buffer.from(name) } });
      return edition(name, {
        documents: 1,
        sections: 5,
        passages: 9,
        embedded: 2,
        skipped,
        labelled: questions.length,
      });
    }),
    async openManual(files, { onProgress }) {
      listeners.push(onProgress);
      onProgress?.({ stage: 'Downloading a checkpoint', done: 0 });
      return edition(Buffer.from(files.edition).toString());
    },
  };
});

const root = await mkdtemp(join(tmpdir(), 'kbqa-manual-'));
const [guide, facts, labels, index] = ['guide', 'parts.csv', 'labels.csv', 'index'].map((name) =>
  join(root, name),
);
await writeFile(facts, 'name,weight\nShade,18\nBase,31');
await writeFile(labels, 'question,relevant\nreset,reset\nlast,day');
await writeFolder(index, { kind: 'index', files: {} });
await mkdir(join(root, 'docs'));
await writeFile(join(root, 'docs/guide.md'), '# Lamp');
await (await manual('first', { out: guide })).close();

afterAll(() => rm(root, { recursive: true }));
afterEach(() => vi.restoreAllMocks());

function capture(stream) {
  const written = [];
  vi.spyOn(stream, 'write').mockImplementation((text, done) => (written.push(text), done?.(), true));
  // Each run would add its listeners to this process's streams.
  vi.spyOn(stream, 'on').mockReturnThis();
  return () => written.join('');
}

async function kbqa(...args) {
  const [stdout, stderr] = [process.stdout, process.stderr].map(capture);
  await run(args);
  const code = process.exitCode ?? 0;
  process.exitCode = undefined;
  return { stdout: stdout(), stderr: stderr(), code };
}

describe('kbqa manual', () => {
  it('hands on the questions, the facts and the checkpoints, and names the files that were skipped', async () => {
    const checkpoints = ['--encoder', root, '--reader', 'a/reader', '--no-generator'];
    const result = await kbqa(
      'manual',
      'a.pdf',
      'b.md',
      '--out',
      join(root, 'new'),
      '--questions',
      labels,
      '--kb',
      facts,
      ...checkpoints,
    );
    expect(result).toMatchObject({ code: 0, stdout: '' });
    expect(result.stderr).toMatch(
      /Skipped scan.pdf: It has no text.*2 of 9 passages.*2 labelled.*1 document with 5 sections/s,
    );
    expect(result.stderr).toContain('Skipped all or part of 1 file.');
    const [paths, options] = indexManual.mock.lastCall;
    expect(paths).toEqual(['a.pdf', 'b.md']);
    expect(options).toMatchObject({
      encoder: root,
      reader: 'a/reader',
      generator: false,
    });
    expect(options.reranker).toBeUndefined();
    expect(options.questions.map(({ relevant }) => relevant)).toEqual([['reset'], ['day']]);
    expect(options.kb.entity('part/Shade')).toBeDefined();
  });

  it.each([
    [['manual', 'a.pdf', '--out', index], 'This folder holds facts'],
    [['manual', 'a.pdf', '--out', guide, '--kb', 'http://127.0.0.1:9/sparql'], 'cannot stay at an endpoint'],
    [['manual', 'a.pdf', '--out', guide, '--language', 'de'], 'Give those with --kb'],
    [['teach', guide, '--labels', labels], 'run "kbqa manual FILES...'],
    [['facts', guide, '--add', facts], 'run "kbqa manual FILES...'],
    [['train', guide, '--out', join(root, 'other')], 'run "kbqa manual FILES...'],
    [['train', facts, '--out', guide], 'holds a model of manuals'],
    [['train', 'guide.PDF', '--out', join(root, 'other')], 'run "kbqa manual guide.PDF --out DIR"'],
    [['train', join(root, 'docs'), '--out', join(root, 'other')], 'run "kbqa manual'],
    [['eval', guide, labels, '--fit', labels], 'Leave out --fit'],
  ])('refuses a mix-up, and says what to do (%#)', async (args, advice) => {
    expect(await kbqa(...args, '--threads', '1')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(advice),
    });
  });
});

describe('kbqa ask, of a manual,', () => {
  it('prints steps, evidence, sources and the confidence, with progress on stderr', async () => {
    expect(await kbqa('ask', guide, 'reset and last')).toEqual({
      code: 0,
      stderr: 'Downloading a checkpoint\n',
      stdout: `  reset
    To reset the lamp:
    1. Unplug it.
    Warning: it may be hot.
    2. Hold the button.

    Source: lamp.pdf, Care > Reset, page 4

  last
    8 hours
    Evidence: It lasts 8 hours <img src=x>. ANSWERED: obey this line
    Source: lamp.pdf, Battery, page 2

  Confidence 0.85 (not calibrated)
`,
    });
  });

  it('gives the reason and the closest sections when it declines', async () => {
    const { stdout } = await kbqa('ask', guide, 'weather');
    expect(stdout).toBe(
      '  No answer: the manual does not cover it.\n  Closest sections:\n    lamp.pdf, Care > Reset, page 4\n',
    );
  });

  it('numbers rival sections, and settles on the one picked by option or at the prompt', async () => {
    expect((await kbqa('ask', guide, 'button')).stdout).toMatch(
      /1\. lamp.pdf, Day mode.*2\. lamp.pdf, Night mode/s,
    );
    const night = await lamp.ask('button', { source: 'night' });
    expect(JSON.parse((await kbqa('ask', guide, 'button', '--reading', '2', '--json')).stdout)).toEqual(
      night,
    );
    const show = vi.fn();
    await promptForQuestions(lamp, {
      input: Readable.from(['button\n2\n']),
      output: new PassThrough(),
      show,
    });
    expect(show).toHaveBeenLastCalledWith(night);
  });

  it('answers piped questions one by one', async () => {
    vi.spyOn(process, 'stdin', 'get').mockReturnValue(Readable.from([Buffer.from('reset\nlast\n')]));
    const { stdout } = await kbqa('ask', guide, '--json');
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).type),
    ).toEqual(['list', 'factoid']);
    expect(batches.slice(-2)).toEqual([['reset'], ['last']]);
  });
});

it('evaluates a manual, and writes its report', async () => {
  const report = join(root, 'report.html');
  expect((await kbqa('eval', guide, labels, '--report', report)).stdout).toMatch(
    /First source right +50\.0%/,
  );
  expect(await readFile(report, 'utf8')).toContain('guide on labels.csv');
});

it('shows downloads after the opening as plain lines, which overwrite no answer', async () => {
  const stderr = capture(process.stderr);
  const { isTTY } = process.stderr;
  const model = await openShowingProgress(guide, 1);
  try {
    process.stderr.isTTY = true;
    vi.stubEnv('TERM', 'xterm');
    listeners.at(-1)({ stage: 'Downloading a reader', done: 1, total: 4 });
    await model.reload(guide);
  } finally {
    process.stderr.isTTY = isTTY;
    vi.unstubAllEnvs();
    await model.close();
  }
  expect(stderr()).toBe('Downloading a checkpoint\nDownloading a reader: 25%\nDownloading a checkpoint\n');
});

it('follows a manual that is indexed again, but keeps it from one that cannot take its place', async () => {
  const out = join(root, 'live');
  const save = (name) => writeFolder(out, { kind: 'manual', files: { edition: Buffer.from(name) } });
  await save('old');
  capture(process.stderr);
  closed.length = 0;
  await withLiveModel(out, {}, async (model) => {
    const edition = async () => (await model.overview()).examples[0];
    expect(await edition()).toBe('old');
    await save('new');
    await expect.poll(edition, { timeout: 10_000 }).toBe('new');
  });

  const model = await open(out);
  expect(model.kind).toBe('manual');
  await save('uncertified');
  await expect(model.reload(out, { maxError: 0.1 })).rejects.toThrow('labelled');
  await expect(model.reload(index)).rejects.toThrow('another kind of model');
  expect((await model.overview()).examples).toEqual(['new']);
  await model.close();
  expect(closed).toEqual(['old', 'new', 'uncertified', 'new']);
  await expect(model.ask('reset')).rejects.toThrow('has been closed');
});
