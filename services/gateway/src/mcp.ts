import type { Preset } from '@lorepool/contract';
import { createServer, presetNamed } from '@lorepool/mcp';
import { runOperation, type Call } from '@lorepool/operations';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { toLoreError } from './errors';

export type McpRoute = (call: Call, request: FastifyRequest, reply: FastifyReply) => Promise<void>;

/** Stateless, and in both protocol eras: each request gets a server of its own, bound to its caller. */
export function createMcpRoute(version: string, run: typeof runOperation = runOperation): McpRoute {
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => {
      const { call, preset } = authInfo?.extra as { call: Call; preset: Preset };
      return createServer({
        version,
        preset,
        runner: () => (name, input) => run(call, name, input),
        explain(thrown) {
          const error = toLoreError(thrown, call.log);
          call.note?.({ error: error.code });
          return error;
        },
      });
    }),
  );
  return (call, request, reply) => {
    const preset = presetNamed((request.query as { preset?: string | string[] }).preset?.toString());
    reply.hijack();
    const auth = { token: '', clientId: call.access.actor.token.id, scopes: [], extra: { call, preset } };
    return handle(Object.assign(request.raw, { auth }), reply.raw, request.body ?? null);
  };
}
