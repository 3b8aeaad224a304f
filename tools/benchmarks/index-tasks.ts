// The measurements that the index benchmarks run, each in a process of its own.
import { words, type KbIndex } from '@kbqa/kb-index';
import { openIndex, saveIndex } from '@kbqa/kb-index/node';
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { finished, pipeline } from 'node:stream/promises';
import type { Quad } from 'n3';
import { measured, rate, rounded, type Figures } from './index-measure.js';

const readRows = (file: string): string[][] =>
  readFileSync(file, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split('\t'));

interface LookUps {
  predicates(subject: string): readonly string[];
  values(subject: string, predicate: string): readonly string[];
}

/** The two look-ups that answer a question, from ids to ids: a subject's predicates, and one predicate's values. */
function timeLookUps(probesFile: string, store: LookUps): Figures {
  const probes = readRows(probesFile);
  return {
    ...rate('subjectLookUps', probes, ([subject]) => store.predicates(subject).length),
    ...rate('valueLookUps', probes, ([subject, predicate]) => store.values(subject, predicate).length),
  };
}

async function importIndex(source: string, indexFile: string): Promise<Figures> {
  const { importFiles } = await import('@kbqa/kb-import/node');
  const [index, figures] = await measured(async () => {
    const { index } = await importFiles([source]);
    await saveIndex(index, indexFile);
    return index;
  });
  return { facts: index.size, ...figures, fileMB: rounded(statSync(indexFile).size / 1e6) };
}

async function lookUpIndex(indexFile: string, probesFile: string): Promise<Figures> {
  const [index, figures] = await measured(() => openIndex(indexFile));
  const lookUps = timeLookUps(probesFile, {
    predicates: (subject) => index.steps([index.entity(subject)!])[0].filter((step) => step[0] !== '^'),
    values: (subject, predicate) =>
      index.follow([{ subject: index.entity(subject)!, path: [predicate] }])[0].map(({ id }) => id),
  });
  return { ...figures, ...lookUps };
}

async function lookUpN3(triplesFile: string, probesFile: string): Promise<Figures> {
  const { DataFactory, Store, StreamParser } = await import('n3');
  const store = new Store();
  const [, figures] = await measured(() => {
    const parser = new StreamParser({ format: 'N-Triples' }).on('data', (quad: Quad) => store.addQuad(quad));
    return pipeline(createReadStream(triplesFile), parser).then(() => finished(parser));
  });
  const iri = (id: string) => DataFactory.namedNode(id);
  const lookUps = timeLookUps(probesFile, {
    predicates: (subject) => store.getPredicates(iri(subject), null, null).map(({ value }) => value),
    values: (subject, predicate) =>
      store.getObjects(iri(subject), iri(predicate), null).map(({ value }) => value),
  });
  return { facts: store.size, ...figures, ...lookUps };
}

async function lookUpOxigraph(triplesFile: string, probesFile: string): Promise<Figures> {
  const { namedNode, Store } = await import('oxigraph');
  const store = new Store();
  const [, figures] = await measured(() => {
    const bytes = readFileSync(triplesFile);
    // In pieces, or a copy of the whole file would stay in WebAssembly's memory and count against the store.
    const pieces = Array.from({ length: Math.ceil(bytes.length / 2 ** 20) }, (_, piece) =>
      bytes.subarray(piece * 2 ** 20, (piece + 1) * 2 ** 20),
    );
    store.load(pieces, { format: 'application/n-triples', no_transaction: true });
  });
  const match = (ids: string[], part: 'predicate' | 'object'): string[] => {
    const terms = ids.map((id) => namedNode(id));
    const quads = store.match(...terms);
    const parts = quads.map((quad) => quad[part]);
    const values = parts.map(({ value }) => value);
    // Left to the garbage collector, these pile up in WebAssembly's memory and slow the store many times over.
    for (const handles of [terms, quads, parts]) {
      for (const handle of handles) (handle as unknown as { free(): void }).free();
    }
    return values;
  };
  const lookUps = timeLookUps(probesFile, {
    predicates: (subject) => [...new Set(match([subject], 'predicate'))],
    values: (subject, predicate) => match([subject, predicate], 'object'),
  });
  return { facts: store.size, ...figures, ...lookUps };
}

function timeQuestions(index: KbIndex, rows: string[][]): Figures {
  const questions = rows.map(([, , , question]) => words(question));
  const keys = questions.flatMap((question) =>
    question.flatMap((_, start) => [1, 2, 3].map((length) => question.slice(start, start + length).join(''))),
  );
  const queries = rows.map(([subject, path]) => ({ subject: index.entity(subject)!, path: path.split(' ') }));
  const everything = Array.from({ length: index.entityCount }, (_, entity) => entity);
  const counts = index.factCounts(everything);
  const hubs = everything.filter((entity) => counts[entity] >= index.size / 10_000);
  return {
    ...rate('spans', questions, (question) => index.names.spans(question).length),
    ...rate('near', keys, (key) => index.names.near(key).length),
    ...rate('steps', queries, ({ subject }) => index.steps([subject])[0].length),
    ...rate('hubSteps', hubs, (hub) => index.steps([hub])[0].length),
    ...rate('follow', queries, (query) => index.follow([query])[0].length),
  };
}

async function askIndex(indexFile: string, questionsFile: string): Promise<Figures> {
  const [index, figures] = await measured(() => openIndex(indexFile));
  const sizes = { entities: index.entityCount, names: index.names.size, predicates: index.predicates.length };
  return { ...sizes, ...figures, ...timeQuestions(index, readRows(questionsFile)) };
}

const tasks = { importIndex, lookUpIndex, lookUpN3, lookUpOxigraph, askIndex };
const [task, first, second] = process.argv.slice(2);
console.log(JSON.stringify(await tasks[task as keyof typeof tasks](first, second)));
