// Callers without a valid token are known only by their address, which behind a proxy may be everybody's.
import type { LoreError } from '@lorepool/contract';
import { PATHS } from '@lorepool/oauth';
import type { Context } from '@lorepool/operations';
import type { FastifyInstance } from 'fastify';
import type { Rates } from '../rates';
import { awaitTurn } from './await-turn';
import { Pace } from './pace';
import { tooMany } from './refusal';

/** They take no token, and ask the database. */
const OPEN_ROUTES: unknown[] = [
  '/session',
  '/join',
  '/join/sign-in',
  PATHS.register,
  PATHS.authorize,
  PATHS.token,
  PATHS.revoke,
];

export function limitStrangers(app: FastifyInstance, context: () => Context, { strangerLimit }: Rates): void {
  const [failures, registrations] = [new Pace(strangerLimit), new Pace(strangerLimit)];
  const refusal = (what: string, seconds: number): LoreError =>
    tooMany(
      `More than ${strangerLimit} ${what} a second came from this address.`,
      seconds,
      'A valid token is still answered. The admin sets --stranger-limit.',
    );

  // Only a refusal is replaced, so no valid token, invite or sign-in is ever locked out.
  app.addHook('onSend', (request, reply, payload, done) => {
    const isRefusal = reply.statusCode >= 400 && reply.statusCode <= 404;
    if (!isRefusal || request.getDecorator('call') !== null) return done(null, payload);
    failures.count(request.ip).then((seconds) => {
      if (seconds === 0) return done(null, payload);
      reply
        .code(429)
        .type('application/json')
        .header('retry-after', seconds)
        .removeHeader('www-authenticate');
      done(
        null,
        JSON.stringify({ error: refusal('refused requests without a valid token', seconds).toBody() }),
      );
    }, done);
  });

  app.addHook('preHandler', (request, _reply, done) => {
    if (request.method === 'OPTIONS' || !OPEN_ROUTES.includes(request.routeOptions.url)) return done();
    awaitTurn(context().db, request).then(() => done(), done);
  });

  // The one write that anybody may make.
  app.addHook('onRequest', (request, _reply, done) => {
    if (request.method !== 'POST' || request.routeOptions.url !== PATHS.register) return done();
    registrations
      .count(request.ip)
      .then((seconds) => done(seconds === 0 ? undefined : refusal('OAuth registrations', seconds)), done);
  });
}
