import type { FastifyInstance } from 'fastify';
import { FILES } from './playground.generated.js';

const ROUTES = [
  { url: '/', file: 'index.html', type: 'text/html' },
  { url: '/playground/script.js', file: 'script.js', type: 'text/javascript' },
  { url: '/playground/style.css', file: 'style.css', type: 'text/css' },
  { url: '/playground/icon.svg', file: 'icon.svg', type: 'image/svg+xml' },
];

const HEADERS = {
  // The page can reach nothing but this server, and no string in it can become markup.
  'content-security-policy': [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",
  ].join('; '),
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'same-origin',
  'cache-control': 'no-cache',
};

/** Serves the playground at `/`. Its files hold none of the user's data, so they need no token. */
export function registerPlayground(app: FastifyInstance): void {
  const options = { config: { open: true }, schema: { hide: true } };
  for (const { url, file, type } of ROUTES) {
    app.get(url, options, (_request, reply) =>
      reply.headers(HEADERS).type(`${type}; charset=utf-8`).send(FILES[file]),
    );
  }
}
