import { InputError, isIri } from '@kbqa/kb-index';
import type { Client } from './client.js';
import { Pager } from './pager.js';

/** The graphs of a store that hold the user's facts. */
export interface Dataset {
  /** None stands for the store's default graph. */
  graphs: readonly string[];
  /** Virtuoso's own graphs, which it merges into its default graph. They matter only to a query of everything. */
  excluded?: readonly string[];
}

const VIRTUOSO_SCHEMA = 'http://www.openlinksw.com/schemas/virtrdf#';
const VIRTUOSO_GRAPHS = [
  VIRTUOSO_SCHEMA,
  'http://www.w3.org/ns/ldp#',
  'http://www.w3.org/2002/07/owl#',
  'http://localuriqaserver/sparql',
  'http://localhost:8890/sparql',
  'http://localhost:8890/DAV/',
  'urn:core:services:sparql',
  'urn:activitystreams-owl:map',
];
const GRAPHS_TO_SUGGEST = 20;

export function datasetClauses({ graphs, excluded = [] }: Dataset): string {
  const bad = [...graphs, ...excluded].find((graph) => !isIri(graph));
  if (bad !== undefined) throw new InputError(`"${bad}" is not the IRI of a graph.`);
  return [...graphs.map((iri) => `FROM <${iri}>`), ...excluded.map((iri) => `NOT FROM <${iri}>`)].join(' ');
}

async function hasFacts(client: Client, dataset: Dataset): Promise<boolean> {
  const rows = await client.select(`SELECT ?s ${datasetClauses(dataset)} WHERE { ?s ?p ?o } LIMIT 1`);
  return rows.length > 0;
}

async function emptyGraph(client: Client, name: string): Promise<InputError> {
  const selection = { variables: '?graph', pattern: 'GRAPH ?graph { ?s ?p ?o }' };
  const rows = await new Pager(client).page(selection, 0, GRAPHS_TO_SUGGEST);
  const found = rows.map(({ graph }) => graph.id).filter((iri) => !VIRTUOSO_GRAPHS.includes(iri));
  const advice = found.length > 0 ? `Choose among its graphs: ${found.join(', ')}.` : 'Load some first.';
  return new InputError(`The store has no facts in ${name}. ${advice}`);
}

export async function chooseDataset(client: Client, wanted: readonly string[] = []): Promise<Dataset> {
  const graphs = wanted.length === 1 && wanted[0] === 'default' ? [] : wanted;
  for (const graph of graphs) {
    if (!(await hasFacts(client, { graphs: [graph] }))) throw await emptyGraph(client, graph);
  }
  if (graphs.length > 0) return { graphs };

  const schema = await client.select(`SELECT ?s WHERE { GRAPH <${VIRTUOSO_SCHEMA}> { ?s ?p ?o } } LIMIT 1`);
  const dataset = { graphs, excluded: schema.length > 0 ? VIRTUOSO_GRAPHS : [] };
  if (!(await hasFacts(client, dataset))) throw await emptyGraph(client, 'its default graph');
  return dataset;
}
