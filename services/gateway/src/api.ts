import { LoreError, NEWS_HEADER, OPERATION_NAMES } from '@lorepool/contract';
import { authenticateBearer } from '@lorepool/oauth';
import { runOperation, type Call, type Context } from '@lorepool/operations';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { bearerOf } from './bearer';
import { addConsentRoutes } from './consent';
import { allowCrossOrigin } from './cross-origin';
import { addJoiningRoutes } from './joining';
import { createMcpRoute } from './mcp';
import { mcpGuard } from './mcp-guard';
import { oauthRoutes } from './oauth';
import { openApiDocument } from './openapi';
import type { RateSettings } from './rates';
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

export function addApiRoutes(app: FastifyInstance, options: ApiOptions): void {
  const { version, publicUrl, context } = options;
  const callOf = (request: FastifyRequest): Call => request.getDecorator<Call>('call');
  app.decorateRequest('call', null);

  function parts(): Context {
    const ready = context();
    if (ready !== undefined) return ready;
    throw new LoreError('unavailable', 'The daemon is still starting.', {
      hint: 'Try again shortly. GET /readyz says what it is waiting for.',
    });
  }

  // On request, so that no body is read for a caller without a token.
  async function onRequest(request: FastifyRequest): Promise<void> {
    const mayUseCookie = request.headers.authorization === undefined;
    const access =
      (mayUseCookie ? await accessByCookie(request, parts(), publicUrl) : undefined) ??
      (await authenticateBearer(parts().db, bearerOf(request), undefined)).access;
    const news = request.headers[NEWS_HEADER];
    const wantsNews = news === undefined ? undefined : news === 'on';
    request.setDecorator<Call>('call', { ...parts(), access, publicUrl, wantsNews });
  }

  allowCrossOrigin(app);
  addSessionRoutes(app, parts, publicUrl);
  addJoiningRoutes(app, parts);
  addConsentRoutes(app, { onRequest, callOf });
  app.register(oauthRoutes, { ...options, context: parts });

  for (const name of OPERATION_NAMES) {
    app.post(`/v1/${name}`, { onRequest }, (request) =>
      runOperation(callOf(request), name, request.body === undefined ? {} : request.body),
    );
  }

  const mcp = createMcpRoute(version);
  app.route({
    method: ['POST', 'GET', 'DELETE'],
    url: '/mcp',
    ...mcpGuard(parts, publicUrl),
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
