import { Client, type RequestOptions } from './client.js';
import { splitAddress } from './credentials.js';
import { chooseDataset, datasetClauses } from './dataset.js';
import { Pager } from './pager.js';
import { SparqlKnowledgeBase } from './sparql-knowledge-base.js';
import { survey, type SurveyProgress } from './survey.js';

export interface ConnectOptions extends RequestOptions {
  /** The IRIs of the named graphs to use. The default is the store's default graph. */
  graphs?: readonly string[];
  /** The languages of names and values, best first. The default is English. */
  languages?: readonly string[];
  onProgress?: (progress: SurveyProgress) => void;
  /** Stops the reading of names. It has no effect on later look-ups. */
  signal?: AbortSignal;
}

/** Reads the names and predicates of a SPARQL 1.1 endpoint. Credentials in the address come before any given. */
export async function connect(address: string, options: ConnectOptions = {}): Promise<SparqlKnowledgeBase> {
  const { graphs, onProgress, signal } = options;
  const languages = options.languages?.length ? options.languages : ['en'];
  const { url, credentials = options.credentials } = splitAddress(address);
  const requests = { ...options, credentials };

  const client = new Client(url, requests, signal);
  const dataset = await chooseDataset(client, graphs);
  const found = await survey(new Pager(client, datasetClauses(dataset)), { languages, onProgress, signal });
  return new SparqlKnowledgeBase({ url, graphs: dataset.graphs, languages, ...found }, requests);
}
