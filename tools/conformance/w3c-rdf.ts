// Runs the W3C's RDF 1.1 syntax suites (https://github.com/w3c/rdf-tests, folder rdf/rdf11) against import.
//   npx tsx --conditions=@kbqa/source tools/conformance/w3c-rdf.ts --data DIR
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { importSources, parseRdf } from '@kbqa/kb-import';
import { fileSource } from '@kbqa/kb-import/node';
import { InputError } from '@kbqa/kb-index';
import type { Quad } from '@rdfjs/types';
import { isomorphic } from 'rdf-isomorphic';

const HOME = 'https://w3c.github.io/rdf-tests/rdf/rdf11/';
const MANIFEST = 'http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#';
const TYPE = 'http://www.w3.org/1999/02/22-rdf-syntax-ns#type';

interface Test {
  /** Files, relative to the folder of all suites. */
  action: string;
  result?: string;
  isNegative: boolean;
}

async function readQuads(data: string, file: string): Promise<Quad[]> {
  const quads: Quad[] = [];
  await parseRdf(fileSource(join(data, file)), (quad) => quads.push(quad), { baseIri: HOME + file });
  return quads;
}

async function readManifest(data: string, suite: string): Promise<Test[]> {
  const quads = await readQuads(data, `${suite}/manifest.ttl`);
  const valueOf = (test: Quad['subject'], property: string) =>
    quads.find(({ subject, predicate }) => subject.equals(test) && predicate.value === property)?.object
      .value;
  return quads
    .filter(({ predicate }) => predicate.value === `${MANIFEST}action`)
    .map(({ subject, object }) => ({
      action: object.value.slice(HOME.length),
      result: valueOf(subject, `${MANIFEST}result`)?.slice(HOME.length),
      isNegative: valueOf(subject, TYPE)?.includes('Negative') ?? false,
    }));
}

/** Why a test fails, or nothing if it passes. */
async function findFailure(data: string, { action, result, isNegative }: Test): Promise<string | undefined> {
  if (!existsSync(join(data, action))) return 'the file is missing';
  try {
    const quads = await readQuads(data, action);
    if (isNegative) return 'invalid input was accepted';
    if (result && !isomorphic(quads, await readQuads(data, result))) return 'the triples differ';
    if (quads.length > 0) await importSources([fileSource(join(data, action))]);
    return undefined;
  } catch (error) {
    if (!isNegative || !(error instanceof InputError)) return String(error);
    return /:\d+: /.test(error.message) ? undefined : 'the error names no line';
  }
}

const { data } = parseArgs({ options: { data: { type: 'string' } } }).values;
const suites = data ? readdirSync(data).filter((name) => existsSync(join(data, name, 'manifest.ttl'))) : [];
if (!data || suites.length === 0) {
  console.error('Give --data DIR, where DIR holds suites such as rdf-turtle/manifest.ttl.');
  process.exit(2);
}
for (const suite of suites) {
  const tests = await readManifest(data, suite);
  let passed = 0;
  for (const test of tests) {
    const failure = await findFailure(data, test);
    if (failure) console.log(`  ${test.action}: ${failure}`);
    else passed++;
  }
  console.log(`${suite}: ${passed} of ${tests.length} pass`);
  if (passed < tests.length) process.exitCode = 1;
}
