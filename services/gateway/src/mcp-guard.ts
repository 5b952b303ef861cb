// /mcp as an OAuth resource: it takes no cookie, and its refusals say how to get a token that will do.
import { contract, LoreError, OPERATION_NAMES } from '@lorepool/contract';
import { authenticateBearer, challengeOf, offersOAuth, resourceOf } from '@lorepool/oauth';
import type { FastifyRequest, RouteShorthandOptions } from 'fastify';
import { bearerOf } from './bearer';
import { originOf } from './issuer';
import { admitWork, callOf, type Admission, type AdmittedCall } from './limits/admission';
import { askedOverMcp } from './limits/demand';

const WRITING_TOOLS: unknown[] = OPERATION_NAMES.filter(
  (name) => contract[name].tool && contract[name].effect !== 'reads',
);

type Hooks = Pick<RouteShorthandOptions, 'onRequest' | 'preHandler' | 'onSend'>;

export function mcpGuard(admission: Admission, publicUrl: string | undefined): Hooks {
  const withoutWriteScope = new WeakSet<FastifyRequest>();
  return {
    async onRequest(request, reply): Promise<void> {
      const resource = resourceOf(originOf(request, publicUrl));
      const admitted = await admission.admit(reply, async ({ db }) => {
        const { access, lacksWriteScope } = await authenticateBearer(db, bearerOf(request), resource);
        if (lacksWriteScope) withoutWriteScope.add(request);
        return access;
      });
      request.setDecorator<AdmittedCall>('call', { ...admitted, publicUrl });
    },

    async preHandler(request, reply): Promise<void> {
      const asked = askedOverMcp(request.body);
      // The policy would refuse it too, but only a 403 makes a client ask its person for more.
      if (withoutWriteScope.has(request) && asked.some(({ name }) => WRITING_TOOLS.includes(name))) {
        reply.header('www-authenticate', challengeOf(originOf(request, publicUrl), 'insufficient_scope'));
        throw new LoreError('forbidden', 'This connection was allowed only to read.', {
          hint: 'Connect again, and leave "Read only" off on the consent page.',
        });
      }
      await admitWork(callOf(request), asked);
    },

    onSend(request, reply, _payload, done): void {
      if (reply.statusCode !== 401) return done();
      const origin = originOf(request, publicUrl);
      const error = bearerOf(request) === undefined ? undefined : 'invalid_token';
      if (offersOAuth(origin)) reply.header('www-authenticate', challengeOf(origin, error));
      done();
    },
  };
}
