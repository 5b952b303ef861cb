import { EventEmitter, once } from 'node:events';
import { LoreError } from '@lorepool/contract';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { PROBES } from './probes';

/** What a drain waits for. */
export class RequestsUnderWay {
  private readonly requests = new Set<FastifyRequest>();
  private readonly events = new EventEmitter();
  private refusing = false;

  addTo(app: FastifyInstance): void {
    app.addHook('onRequest', (request, reply, done) => {
      if (PROBES.includes(request.routeOptions.url ?? '')) return done();
      if (this.refusing) {
        reply.header('connection', 'close');
        throw new LoreError('unavailable', 'The daemon is stopping.', {
          hint: 'Nothing was done. Try again shortly.',
          retryAfterSeconds: 1,
        });
      }
      this.requests.add(request);
      reply.raw.once('close', () => this.forget(request));
      done();
    });
  }

  /** Refuses new ones, and resolves when the others have their answers. */
  async finish(): Promise<void> {
    this.refusing = true;
    if (this.requests.size > 0) await once(this.events, 'empty');
  }

  private forget(request: FastifyRequest): void {
    this.requests.delete(request);
    if (this.requests.size === 0) this.events.emit('empty');
  }
}
