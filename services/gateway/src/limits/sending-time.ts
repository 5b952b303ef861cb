import type { Server } from 'node:http';
import type { Rates } from '../rates';

const HEADERS_MS = 60_000;

/** Fastify would wait for ever for a request that has stalled. Call it before the server listens. */
export function limitSendingTime(server: Server, { requestTimeout }: Rates): void {
  const timeoutMs = requestTimeout * 1000;
  Object.assign(server, {
    requestTimeout: timeoutMs,
    headersTimeout: Math.min(HEADERS_MS, timeoutMs),
    connectionsCheckingInterval: timeoutMs / 4,
  });
}
