import { decideConsent, describeConsent, PATHS } from '@lorepool/oauth';
import type { Call } from '@lorepool/operations';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { requireIssuer } from './issuer';
import { queryOf } from './oauth';

interface Options {
  onRequest: (request: FastifyRequest, reply: FastifyReply) => Promise<void>;
  callOf: (request: FastifyRequest) => Call;
}

/** The consent page calls these as the person who is signed in, with the query that the client sent it. */
export function addConsentRoutes(app: FastifyInstance, { onRequest, callOf }: Options): void {
  app.route({
    method: ['GET', 'POST'],
    url: PATHS.consent,
    onRequest,
    handler(request, reply) {
      const call = callOf(request);
      const issuer = requireIssuer(request, call.publicUrl);
      reply.header('cache-control', 'no-store');
      return request.method === 'POST'
        ? decideConsent(call, issuer, queryOf(request), request.body)
        : describeConsent(call, issuer, queryOf(request));
    },
  });
}
