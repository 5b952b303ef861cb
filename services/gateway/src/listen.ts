import type { AddressInfo } from 'node:net';
import helmet from '@fastify/helmet';
import { describeError, LIMITS, LoreError, systemErrorCode, type Log } from '@lorepool/contract';
import Fastify, { type FastifyInstance } from 'fastify';
import { addApiRoutes, type ApiOptions } from './api';
import { dashboardRoutes } from './dashboard';
import { addDownloadRoutes, type Downloads } from './downloads';
import { refuser } from './errors';
import { requireAllowedHost } from './host-guard';
import { parseJsonBody } from './json-body';
import { SECURITY_HEADERS } from './security-headers';

const PROBES = ['/healthz', '/readyz'];
const DRAIN_MS = 5000;

export interface ListenOptions {
  host: string;
  port: number;
  /** As PEM. */
  tls?: { cert: string; key: string };
  /** Each part that this process needs, and whether it is ready. */
  readiness: () => Record<string, boolean>;
  /** Left out in a copy that runs no gateway: it answers only the probes. */
  api?: ApiOptions & Downloads;
  log: Log;
}

export interface Listener {
  port: number;
  close: () => Promise<void>;
}

export async function listen(options: ListenOptions): Promise<Listener> {
  const { host, port } = options;
  const app = await createApp(options);
  await app.listen({ host, port }).catch((cause: unknown) => {
    throw systemErrorCode(cause) === 'EADDRINUSE'
      ? new LoreError('setup', `Port ${port} is in use on ${host}.`, {
          hint: 'Stop what is using it (another lorepool?), or choose another with --port.',
          cause,
        })
      : new LoreError('setup', `Cannot listen on ${host}:${port}: ${describeError(cause)}.`, {
          hint: 'Correct --host or --port.',
          cause,
        });
  });
  return {
    port: (app.server.address() as AddressInfo).port,
    async close(): Promise<void> {
      const impatience = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS);
      await app.close();
      clearTimeout(impatience);
    },
  };
}

async function createApp({ tls, readiness, api, log }: ListenOptions): Promise<FastifyInstance> {
  const refuse = refuser(log);
  const app = Fastify({
    https: tls ?? null,
    bodyLimit: LIMITS.bodyBytes,
    frameworkErrors: refuse,
    return503OnClosing: false,
  });
  app.setErrorHandler(refuse);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request: unknown, body: Buffer) =>
    Promise.resolve(body).then(parseJsonBody),
  );

  await app.register(helmet, SECURITY_HEADERS);
  app.addHook('onRequest', (request, _reply, done) => {
    // Probes come by whatever address the host has.
    const route = request.routeOptions.url ?? '';
    if (!PROBES.includes(route)) requireAllowedHost(request.headers, api?.publicUrl, route);
    if (!request.is404) return done();
    throw new LoreError('not_found', 'No such route.', {
      hint: api
        ? 'Operations are POST /v1/NAME, as GET /openapi.json lists them. Agents connect to /mcp, and the dashboard is at /.'
        : 'This process runs no gateway, and answers only /healthz and /readyz.',
    });
  });

  app.get('/healthz', () => ({ status: 'ok' }));
  app.get('/readyz', (_request, reply) => {
    const parts = readiness();
    const ready = Object.values(parts).every(Boolean);
    return reply.code(ready ? 200 : 503).send({ ready, ...parts });
  });
  if (api) {
    addApiRoutes(app, api);
    addDownloadRoutes(app, api);
    await app.register(dashboardRoutes, { folder: api.dashboardFolder });
  }
  return app;
}
