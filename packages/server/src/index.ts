export type { AccessOptions } from './access.js';
export { LIMITS } from './limits.js';
export type { ServedModel } from './served-model.js';
export { createServer, type ServerOptions } from './server.js';
