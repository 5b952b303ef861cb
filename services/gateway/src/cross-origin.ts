// For MCP clients that run in a browser. The host guard decides which origins get this far.
import { PATHS } from '@lorepool/oauth';
import type { FastifyInstance } from 'fastify';

/** What an OAuth client calls by itself, with no person signed in. */
export const CLIENT_ROUTES: string[] = [
  PATHS.resourceMetadata,
  PATHS.rootResourceMetadata,
  PATHS.serverMetadata,
  PATHS.register,
  PATHS.token,
  PATHS.revoke,
];

/** None of them reads the dashboard's cookie. */
const ROUTES = [...CLIENT_ROUTES, PATHS.resource];

export function allowCrossOrigin(app: FastifyInstance): void {
  app.addHook('onRequest', ({ headers: { origin }, routeOptions }, { raw }, done) => {
    if (!ROUTES.includes(routeOptions.url ?? '')) return done();
    // On the raw response, because the MCP handler writes to that.
    raw.setHeader('vary', 'origin');
    if (origin !== undefined) {
      raw.setHeader('access-control-allow-origin', origin);
      raw.setHeader('access-control-expose-headers', 'www-authenticate, retry-after');
    }
    done();
  });
  for (const route of ROUTES) {
    app.options(route, ({ headers }, reply) =>
      reply
        .code(204)
        .header('access-control-allow-methods', 'GET, POST, DELETE')
        .header('access-control-allow-headers', headers['access-control-request-headers'] ?? '')
        .send(),
    );
  }
}
