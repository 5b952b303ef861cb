// One line and one measurement for each request, made once its reply has left.
import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import type { Log, LogFields, LogLevel } from '@lorepool/contract';
import type { Call } from '@lorepool/operations';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { PROBES } from '../probes';
import type { Metrics } from './metrics';
import { operationOf } from './operation-of';

const HEADER = 'x-request-id';
/** And not a token or a code that was pasted into the wrong header. */
const SANE_ID = /^(?!.*(?:lore|join|signin)_)[\w.:=-]{1,128}$/;

/** Lets whatever handles a request write under its id, and add to its line. */
export type Trace = Required<Pick<Call, 'log' | 'note'>>;

export function requestIdOf({ headers }: IncomingMessage): string {
  const sent = headers[HEADER];
  return typeof sent === 'string' && SANE_ID.test(sent) ? sent : randomUUID();
}

export class RequestLog {
  private readonly traces = new WeakMap<FastifyRequest, Trace>();

  constructor(
    private readonly log: Log,
    private readonly metrics: Metrics,
  ) {}

  /** Before any hook that may refuse a request. */
  addTo(app: FastifyInstance): void {
    app.addHook('onRequest', (request, reply, done) => {
      this.traceOf(request, reply);
      done();
    });
    app.addHook('preValidation', (request, reply, done) => {
      const call = callOf(request);
      if (call) Object.assign(call, this.traceOf(request, reply));
      done();
    });
  }

  /** Begins it too, as a request with a malformed path reaches no hook. */
  traceOf(request: FastifyRequest, reply: FastifyReply): Trace {
    return this.traces.get(request) ?? this.begin(request, reply);
  }

  private begin(request: FastifyRequest, { raw }: FastifyReply): Trace {
    const started = performance.now();
    const { id, ip, method } = request;
    const noted: LogFields = {};
    // On the raw response, because the MCP handler writes to that.
    raw.setHeader(HEADER, id);
    raw.once('close', () => {
      const ms = performance.now() - started;
      const { transport, operation } = operationOf(request);
      const status = raw.headersSent ? raw.statusCode : undefined;
      const { error, ...ids } = noted;
      const outcome = typeof error === 'string' ? error : outcomeOf(raw.writableEnded ? status : undefined);
      const isProbe = PROBES.includes(operation);
      if (!isProbe) this.metrics.observeRequest({ transport, operation }, outcome, ms / 1000);

      const actor = callOf(request)?.access.actor;
      this.log('request', {
        level: levelOf(outcome, isProbe || operation === '/assets'),
        request_id: id,
        transport,
        method,
        operation,
        status,
        outcome,
        duration_ms: Math.round(ms * 10) / 10,
        person_id: actor?.id,
        token_id: actor?.token.id,
        // A proxy passes on whatever a client puts in X-Forwarded-For.
        address: isIP(ip) === 0 ? undefined : ip,
        ...ids,
      });
    });

    const trace: Trace = {
      log: (line, fields) => this.log(line, { request_id: id, ...fields }),
      note: (fields) => void Object.assign(noted, fields),
    };
    this.traces.set(request, trace);
    return trace;
  }
}

/** Not `getDecorator`, which throws in a copy that runs no gateway. */
const callOf = (request: FastifyRequest): Call | undefined =>
  (request as { call?: Call | null }).call ?? undefined;

/** For a reply without an error code of ours, such as OAuth's. */
function outcomeOf(status: number | undefined): string {
  if (status === undefined) return 'aborted';
  return status < 400 ? 'ok' : status < 500 ? 'refused' : status === 503 ? 'unavailable' : 'internal';
}

function levelOf(outcome: string, isRoutine: boolean): LogLevel {
  if (outcome === 'internal') return 'error';
  if (isRoutine) return 'debug';
  return outcome === 'unavailable' ? 'warn' : 'info';
}
