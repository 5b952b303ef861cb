// What a request asks of the daemon, read from its body before that is validated.
import { LIMITS, type OperationName } from '@lorepool/contract';
import { JOBS_BETWEEN_COUNTS } from './backlog';

export interface Asked {
  name?: unknown;
  input?: unknown;
}

/** The MCP server refuses a longer batch as a whole. */
const MCP_BATCH_MESSAGES = 100;
/** Past this, a query or a text takes long to mask, split and search for. */
const COSTLY_BYTES = 16 * 1024;

const COSTLY = new Set<unknown>([
  'plan_check',
  'passage_check',
  'graph_explore',
  'observe',
  'memory_erase',
] satisfies OperationName[]);

/** What adds to a backlog, and the field that lists its jobs or about how many it makes. Retiring is always allowed. */
const JOBS = new Map<unknown, string | number>([
  ['remember', 1],
  ['publish', 1],
  ['fact_supersede', 1],
  ['fact_reactivate', 1],
  ['code_update', 1],
  ['remember_many', 'items'],
  ['capture', 'statements'],
  ['commit_record', 'commits'],
  ['observe', LIMITS.batchItems],
  ['import_run', JOBS_BETWEEN_COUNTS],
  ['import_publish', JOBS_BETWEEN_COUNTS],
] satisfies [OperationName, string | number][]);

/** One for each message. Those that call no tool have no name. */
export function askedOverMcp(body: unknown): Asked[] {
  const isBatch = Array.isArray(body) && body.length > 0 && body.length <= MCP_BATCH_MESSAGES;
  return (isBatch ? (body as unknown[]) : [body]).map((message) => {
    const params = fieldOf(message, 'method') === 'tools/call' ? fieldOf(message, 'params') : undefined;
    return { name: fieldOf(params, 'name'), input: fieldOf(params, 'arguments') };
  });
}

export function costlyCallsIn(asked: Asked[], bytes: number): number {
  const byName = asked.filter(({ name }) => COSTLY.has(name)).length;
  return Math.max(byName, Math.min(asked.length, Math.floor(bytes / COSTLY_BYTES)));
}

export function jobsIn(asked: Asked[]): number {
  return asked.reduce((sum, one) => sum + jobsOf(one), 0);
}

function jobsOf({ name, input }: Asked): number {
  const jobs = JOBS.get(name) ?? 0;
  if (typeof jobs === 'number') return jobs;
  // Over MCP a list may come as text.
  const list = fieldOf(input, jobs);
  return Array.isArray(list) ? list.length : LIMITS.batchItems;
}

function fieldOf(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}
