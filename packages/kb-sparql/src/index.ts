export type { RequestOptions } from './client.js';
export { connect, type ConnectOptions } from './connect.js';
export { credentialsFrom, type Credentials } from './credentials.js';
export { EndpointError } from './endpoint-error.js';
export { SparqlKnowledgeBase } from './sparql-knowledge-base.js';
export type { SurveyProgress } from './survey.js';
