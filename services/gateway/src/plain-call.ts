// The SDK builds a server, a web request and an event stream for each call, which the two frequent tools do without.
import { SUPPORTED_PROTOCOL_VERSIONS, type CallToolRequestParams } from '@modelcontextprotocol/server';
import { isFields } from '@lorepool/mcp';
import type { FastifyRequest } from 'fastify';

const FREQUENT_TOOLS: unknown[] = ['recall', 'remember'];
/** Later revisions wrap a call in more than this path reads. */
const REVISIONS: unknown[] = SUPPORTED_PROTOCOL_VERSIONS.filter((revision) => revision < '2026');
const PROTOCOL_KEY = 'io.modelcontextprotocol/';

export interface PlainCall {
  id: string | number;
  params: CallToolRequestParams;
}

/** One call of a frequent tool with nothing unusual about it. Anything else, and so every refusal, is the SDK's. */
export function plainCallOf({ method: verb, headers, body }: FastifyRequest): PlainCall | undefined {
  const { accept = '', 'content-type': type, 'mcp-protocol-version': revision } = headers;
  const isUsual =
    type === 'application/json' && accept.includes(type) && accept.includes('text/event-stream');
  if (verb !== 'POST' || !isUsual || !REVISIONS.includes(revision) || !isFields(body)) return undefined;

  const { jsonrpc, id, method, params, ...more } = body;
  const hasId = typeof id === 'string' || Number.isSafeInteger(id);
  if (jsonrpc !== '2.0' || method !== 'tools/call' || !hasId || !isFields(params)) return undefined;

  const { name, arguments: input, _meta: meta = {}, ...further } = params;
  if (!FREQUENT_TOOLS.includes(name) || !isFields(input) || !isFields(meta)) return undefined;
  const asksMore =
    Object.keys({ ...more, ...further }).length > 0 ||
    Object.keys(meta).some((key) => key.startsWith(PROTOCOL_KEY));
  return asksMore
    ? undefined
    : { id: id as PlainCall['id'], params: { name: name as string, arguments: input } };
}
