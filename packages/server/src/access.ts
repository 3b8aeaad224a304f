import { createHash, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import cors from '@fastify/cors';
import { InputError } from '@kbqa/kb-index';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Refusal } from './refusal.js';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** The route gives none of the user's data, so it never needs the token. */
    open?: boolean;
    /** The route needs the token even on loopback. */
    writes?: boolean;
  }
}

export interface AccessOptions {
  /** Needed for feedback, and beyond loopback for all data. With none, those requests are refused. */
  token?: string;
  /** Names that clients reach the server by, such as "kb.example.com". With any, all data needs the token. */
  allowedHosts?: readonly string[];
  /** Sites whose pages may call the server, such as "https://app.example.com". */
  allowedOrigins?: readonly string[];
}

const LOOPBACK = /^(localhost|(::ffff:)?127(\.\d{1,3}){3}|::1)$/;

const parseUrl = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
const withoutBrackets = (hostname: string): string => hostname.replace(/^\[(.*)\]$/, '$1');
const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

function hostNameOf(host: string): string {
  const url = parseUrl(`http://${isIP(host) === 6 ? `[${host}]` : host}`);
  if (url && !/[/*@]/.test(host)) return withoutBrackets(url.hostname);
  throw new InputError(`"${host}" is not a host name. Give one such as kb.example.com.`);
}

function originOf(site: string): string {
  const url = parseUrl(site);
  if (url?.protocol.startsWith('http') && !site.includes('*')) return url.origin;
  throw new InputError(`"${site}" is not an origin. Give one such as https://app.example.com.`);
}

/** Checks each request's Host, Origin and token, in that order, before its body is read. */
export function guardAccess(app: FastifyInstance, options: AccessOptions): void {
  const hosts = new Set(options.allowedHosts?.map(hostNameOf).filter((host) => !LOOPBACK.test(host)));
  const origins = options.allowedOrigins?.map(originOf) ?? [];
  // Digests have one length, so comparing them tells nothing of the token's.
  const token = options.token ? digest(options.token) : undefined;

  let isExposed = hosts.size > 0;
  app.server.on('listening', () => {
    const bound = app.server.address();
    // A socket file is there for a proxy, which may lead anywhere.
    isExposed ||= typeof bound === 'string' || !LOOPBACK.test(bound?.address ?? '');
  });

  /** A page that has rebound its own name to this machine still sends that name. An address cannot be rebound. */
  function checkHost({ hostname }: FastifyRequest): Refusal | undefined {
    const host = withoutBrackets(hostname).toLowerCase();
    if (LOOPBACK.test(host) || hosts.has(host) || (isExposed && isIP(host))) return;
    return new Refusal(403, 'This server does not go by that host name. Allow it with --allow-host.');
  }

  function checkOrigin({ headers: { origin }, host }: FastifyRequest): Refusal | undefined {
    if (origin === undefined || origins.includes(origin)) return;
    // A proxy may have rewritten Host, so a page from one of the server's own names is its own too.
    const site = parseUrl(origin)?.host;
    if (site && (site === host.toLowerCase() || hosts.has(site))) return;
    return new Refusal(403, 'Pages of that origin may not call this server. Allow it with --allow-origin.');
  }

  function checkToken({ headers, routeOptions: { config } }: FastifyRequest): Refusal | undefined {
    if (config.open || !(isExposed || config.writes)) return;
    if (!token) return new Refusal(401, 'This request needs a token, and the server was started with none.');
    const given = /^bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (given && timingSafeEqual(digest(given), token)) return;
    return new Refusal(401, 'Send the server\'s token in the header "Authorization: Bearer TOKEN".');
  }

  app.addHook('onRequest', (request, _reply, done) => done(checkHost(request) ?? checkOrigin(request)));
  // Between the two, since a preflight carries no token and a page must be able to read a 401.
  if (origins.length > 0) app.register(cors, { origin: origins, exposedHeaders: 'retry-after', maxAge: 600 });
  app.addHook('preParsing', (request, _reply, _body, done) => done(checkToken(request)));
}
