import type { Preset } from '@lorepool/contract';
import { callTool, createServer, presetNamed, type ServerOptions } from '@lorepool/mcp';
import { runOperation, type Call } from '@lorepool/operations';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { toLoreError } from './errors';
import { plainCallOf } from './plain-call';

export type McpRoute = (call: Call, request: FastifyRequest, reply: FastifyReply) => Promise<void>;

/** The daemon finishes what it has begun, whether or not its caller stays. */
const NEVER = new AbortController().signal;

/** Stateless, and in both protocol eras: each request gets a server of its own, bound to its caller. */
export function createMcpRoute(version: string, run: typeof runOperation = runOperation): McpRoute {
  const optionsFor = (call: Call, preset: Preset): ServerOptions => ({
    version,
    preset,
    runner: () => (name, input) => run(call, name, input),
    explain(thrown) {
      const error = toLoreError(thrown, call.log);
      call.note?.({ error: error.code });
      return error;
    },
  });
  const handle = toNodeHandler(
    createMcpHandler(({ authInfo }) => createServer(authInfo?.extra?.options as ServerOptions)),
  );

  return async (call, request, reply) => {
    const options = optionsFor(
      call,
      presetNamed((request.query as { preset?: string | string[] }).preset?.toString()),
    );
    const plain = plainCallOf(request);
    if (plain)
      return reply.send({
        jsonrpc: '2.0',
        id: plain.id,
        result: await callTool(options, plain.params, NEVER),
      });

    reply.hijack();
    const auth = { token: '', clientId: call.access.actor.token.id, scopes: [], extra: { options } };
    return handle(Object.assign(request.raw, { auth }), reply.raw, request.body ?? null);
  };
}
