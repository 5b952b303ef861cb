// What a request is called in logs and metrics. Every name is from a fixed set: a path or a body may hold anything.
import { OPERATION_NAMES } from '@lorepool/contract';
import type { FastifyRequest } from 'fastify';

const TOOLS = new Set<unknown>(OPERATION_NAMES);
const MCP_METHODS = new Set<unknown>([
  'initialize',
  'notifications/initialized',
  'server/discover',
  'ping',
  'tools/list',
  'prompts/list',
  'prompts/get',
  'resources/list',
  'resources/templates/list',
  'resources/read',
  'subscriptions/listen',
]);

export interface Named {
  transport: 'http' | 'mcp';
  operation: string;
}

export function operationOf({ routeOptions: { url: route }, body }: FastifyRequest): Named {
  if (route === '/mcp') return { transport: 'mcp', operation: askedIn(body) };
  if (route === undefined) return { transport: 'http', operation: 'unknown' };
  return {
    transport: 'http',
    operation: route.startsWith('/assets/') ? '/assets' : route.replace(/^\/v1\//, ''),
  };
}

function askedIn(body: unknown): string {
  if (Array.isArray(body)) return 'batch';
  const { method, params } = (body ?? {}) as { method?: unknown; params?: { name?: unknown } | null };
  if (method === 'tools/call' && TOOLS.has(params?.name)) return String(params?.name);
  return MCP_METHODS.has(method) ? String(method) : 'unknown';
}
