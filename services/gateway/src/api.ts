import { LoreError, OPERATION_NAMES } from '@lorepool/contract';
import { authenticateBearer } from '@lorepool/oauth';
import { runOperation, type Call, type Context } from '@lorepool/operations';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { bearerOf } from './bearer';
import { addConsentRoutes } from './consent';
import { allowCrossOrigin } from './cross-origin';
import { addJoiningRoutes } from './joining';
import { Admission, admitWork, callOf, countChunks, type AdmittedCall } from './limits/admission';
import { limitSendingTime } from './limits/sending-time';
import { limitStrangers } from './limits/strangers';
import { createMcpRoute } from './mcp';
import { mcpGuard } from './mcp-guard';
import { oauthRoutes } from './oauth';
import { openApiDocument } from './openapi';
import { ratesOf, type RateSettings } from './rates';
import { accessByCookie, addSessionRoutes } from './session';

const JSON_RPC_PARSE_ERROR = -32700;

export interface ApiOptions {
  version: string;
  publicUrl: string | undefined;
  dashboardFolder: string;
  rates: RateSettings;
  /** Undefined until the store and the bus are open. */
  context: () => Context | undefined;
}

/** Its work counts against its person until it ends, whether or not the caller is still there. */
const runAdmitted: typeof runOperation = (call, name, input) =>
  (call as AdmittedCall).ticket.during(() => runOperation(call, name, input));

export function addApiRoutes(app: FastifyInstance, options: ApiOptions): void {
  const { version, publicUrl, context, rates } = options;
  const admission = new Admission(parts, rates);
  app.decorateRequest('call', null);

  function parts(): Context {
    const ready = context();
    if (ready !== undefined) return ready;
    throw new LoreError('unavailable', 'The daemon is still starting.', {
      hint: 'Try again shortly. GET /readyz says what it is waiting for.',
    });
  }

  // On request, so that no body is read for a caller without a token.
  async function onRequest(request: FastifyRequest, reply: FastifyReply): Promise<void> {
    const mayUseCookie = request.headers.authorization === undefined;
    const admitted = await admission.admit(
      reply,
      async (share): Promise<Call['access']> =>
        (mayUseCookie ? await accessByCookie(request, share, publicUrl) : undefined) ??
        (await authenticateBearer(share.db, bearerOf(request), undefined)).access,
    );
    request.setDecorator<AdmittedCall>('call', { ...admitted, publicUrl });
  }

  allowCrossOrigin(app);
  limitSendingTime(app.server, ratesOf(rates));
  limitStrangers(app, admission.strangersContext, ratesOf(rates));
  addSessionRoutes(app, admission.strangersContext, publicUrl);
  addJoiningRoutes(app, admission.strangersContext);
  addConsentRoutes(app, { onRequest, callOf });
  app.register(oauthRoutes, { ...options, context: admission.strangersContext });

  for (const name of OPERATION_NAMES) {
    app.post(`/v1/${name}`, { onRequest, preParsing: countChunks }, async (request) => {
      const input = request.body === undefined ? {} : request.body;
      const call = callOf(request);
      await admitWork(call, [{ name, input }]);
      return runAdmitted(call, name, input);
    });
  }

  const mcp = createMcpRoute(version, runAdmitted);
  app.route({
    method: ['POST', 'GET', 'DELETE'],
    url: '/mcp',
    ...mcpGuard(admission, publicUrl),
    preParsing: countChunks,
    errorHandler(error: unknown, _request, reply): void {
      if (!(error instanceof LoreError) || error.code !== 'invalid_json') throw error;
      reply
        .code(400)
        .send({ jsonrpc: '2.0', id: null, error: { code: JSON_RPC_PARSE_ERROR, message: error.message } });
    },
    handler(request, reply) {
      const call = callOf(request);
      return mcp({ ...call, wantsNews: call.wantsNews ?? true }, request, reply);
    },
  });

  const document = openApiDocument(version, publicUrl);
  app.get('/openapi.json', () => document);
}
