import swagger from '@fastify/swagger';
import swaggerUi from '@fastify/swagger-ui';
import type { FastifyInstance } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import manifest from '../package.json' with { type: 'json' };

/** Describes the routes that are registered after it, at `/docs` and `/docs/json`. */
export function registerApiPage(app: FastifyInstance): void {
  app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'kbqa',
        version: manifest.version,
        description:
          'Answers questions from a knowledge base or from manuals, and says how far to trust each answer.',
      },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
      security: [{}, { token: [] }],
    },
    transform: jsonSchemaTransform,
  });
  app.register(async (page) => {
    page.addHook('onRoute', (route) => void (route.config = { ...route.config, open: true }));
    await page.register(swaggerUi, {
      routePrefix: '/docs',
      staticCSP:
        "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'",
      theme: { title: 'kbqa API' },
      uiConfig: { layout: 'BaseLayout' },
    });
  });
}
