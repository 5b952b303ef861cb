// Who may read /metrics. It never asks the store, as it matters most while that is down.
import { timingSafeEqual } from 'node:crypto';
import { isLoopback, LoreError } from '@lorepool/contract';
import { sha256 } from '@lorepool/store';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { prometheusContentType } from 'prom-client';
import { bearerOf } from '../bearer';
import { requireAllowedHost } from '../host-guard';
import type { Metrics } from './metrics';

const FROM_PROXY = /^(?:forwarded|via|x-real-ip|x-forwarded-.*)$/;

export interface MetricsReaders {
  token: string | undefined;
  /** A proxy on this machine makes everyone look local, and need not say that it is one. */
  mayBeProxied: boolean;
}

export function addMetricsRoute(app: FastifyInstance, metrics: Metrics, readers: MetricsReaders): void {
  app.get('/metrics', async (request, reply) => {
    if (readers.token === undefined) requireLocal(request, readers);
    else requireToken(request, readers.token);
    return reply
      .type(prometheusContentType)
      .header('cache-control', 'no-store')
      .send(await metrics.render());
  });
}

function requireToken(request: FastifyRequest, token: string): void {
  if (timingSafeEqual(Buffer.from(sha256(bearerOf(request) ?? '')), Buffer.from(sha256(token)))) return;
  throw new LoreError('unauthenticated', 'The metrics token is missing or wrong.', {
    hint: 'Send "Authorization: Bearer TOKEN", with what --metrics-token-file holds.',
  });
}

function requireLocal({ headers, socket, raw }: FastifyRequest, { mayBeProxied }: MetricsReaders): void {
  // An nginx that was told nothing more than proxy_pass is known by its HTTP/1.0.
  const isProxied =
    mayBeProxied || raw.httpVersion === '1.0' || Object.keys(headers).some((name) => FROM_PROXY.test(name));
  if (!isProxied && isLoopback(socket.remoteAddress?.replace(/^::ffff:/, '') ?? ''))
    return requireAllowedHost(headers, undefined);
  throw new LoreError('forbidden', 'The metrics need a token of their own, and this daemon has none.', {
    hint: 'Start it with --metrics-token-file, and send what that file holds as a bearer token.',
  });
}
