import type { AddressInfo } from 'node:net';
import helmet from '@fastify/helmet';
import { describeError, LIMITS, LoreError, systemErrorCode, type Log } from '@lorepool/contract';
import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { addApiRoutes, type ApiOptions } from './api';
import { dashboardRoutes } from './dashboard';
import { addDownloadRoutes, type Downloads } from './downloads';
import { refuser, toLoreError } from './errors';
import { addHeartbeats } from './heartbeats';
import { requireAllowedHost } from './host-guard';
import { parseJsonBody } from './json-body';
import { PROBES } from './probes';
import { RequestsUnderWay } from './requests-under-way';
import { SECURITY_HEADERS } from './security-headers';
import type { Metrics } from './watching/metrics';
import { addMetricsRoute, type MetricsReaders } from './watching/metrics-route';
import { requestIdOf, RequestLog } from './watching/request-log';

export interface ListenOptions {
  host: string;
  port: number;
  /** As PEM. */
  tls?: { cert: string; key: string };
  trustProxy?: string[];
  heartbeatSeconds?: number;
  metrics: Metrics;
  metricsReaders: MetricsReaders;
  /** Each part that this process needs, and whether it is ready. */
  readiness: () => Record<string, boolean>;
  /** Left out in a copy that runs no gateway: it answers only the probes. */
  api?: ApiOptions & Downloads;
  log: Log;
}

export interface Listener {
  port: number;
  /** From now on only the probes are answered. Resolves when the requests under way have their replies. */
  finishRequests: () => Promise<void>;
  /** Cuts whatever is still open. */
  close: () => Promise<void>;
}

export async function listen(options: ListenOptions): Promise<Listener> {
  const { host, port } = options;
  const underWay = new RequestsUnderWay();
  const app = await createApp(options, underWay);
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
    finishRequests: () => underWay.finish(),
    close: () => app.close(),
  };
}

async function createApp(options: ListenOptions, underWay: RequestsUnderWay): Promise<FastifyInstance> {
  const { tls, trustProxy, readiness, api, metrics } = options;
  const requestLog = new RequestLog(options.log, metrics);

  function refuse(thrown: unknown, request: FastifyRequest, reply: FastifyReply): void {
    const { log, note } = requestLog.traceOf(request, reply);
    const error = toLoreError(thrown, log);
    note({ error: error.code });
    refuser(log)(error, request, reply);
  }

  const app = Fastify({
    https: tls ?? null,
    trustProxy,
    genReqId: requestIdOf,
    bodyLimit: LIMITS.bodyBytes,
    frameworkErrors: refuse,
    return503OnClosing: false,
    forceCloseConnections: true,
  });
  requestLog.addTo(app);
  app.setErrorHandler(refuse);
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', { parseAs: 'buffer' }, (_request: unknown, body: Buffer) =>
    Promise.resolve(body).then(parseJsonBody),
  );

  await app.register(helmet, SECURITY_HEADERS);
  app.addHook('onRequest', (request, _reply, done) => {
    const route = request.routeOptions.url ?? '';
    if (!PROBES.includes(route)) requireAllowedHost(request.headers, api?.publicUrl, route, request.host);
    if (!request.is404) return done();
    throw new LoreError('not_found', 'No such route.', {
      hint: api
        ? 'Operations are POST /v1/NAME, as GET /openapi.json lists them. Agents connect to /mcp, and the dashboard is at /.'
        : 'This process runs no gateway, and answers only /healthz, /readyz and /metrics.',
    });
  });
  underWay.addTo(app);

  app.get('/healthz', () => ({ status: 'ok' }));
  app.get('/readyz', (_request, reply) => {
    const parts = readiness();
    const ready = Object.values(parts).every(Boolean);
    return reply.code(ready ? 200 : 503).send({ ready, ...parts });
  });
  addMetricsRoute(app, metrics, options.metricsReaders);
  if (api) {
    addHeartbeats(app, options.heartbeatSeconds);
    addApiRoutes(app, api);
    addDownloadRoutes(app, api);
    await app.register(dashboardRoutes, { folder: api.dashboardFolder });
  }
  return app;
}
