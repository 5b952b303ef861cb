import { contract, LIMITS, OPERATION_NAMES } from '@lorepool/contract';
import { openApiDocument } from '../../services/gateway/src/openapi';
import type { Schema } from './schema';
import { schemaBreaks, type Direction } from './schema-breaks';

interface Body {
  content?: Record<string, { schema: Schema } | undefined>;
}

interface Operation {
  requestBody?: Body;
  responses: Record<string, Body | undefined>;
}

export interface Api {
  paths: Record<string, Record<string, Operation | undefined> | undefined>;
  components: { schemas: Record<string, Schema | undefined> };
  /** Promises that OpenAPI has no keyword for: the MCP tools, and the limits that count bytes. */
  'x-tools': string[];
  'x-limits': Record<string, number | undefined>;
}

export function currentApi(): Api {
  const { textBytes, bodyBytes, codeFileBytes } = LIMITS;
  return {
    ...(JSON.parse(JSON.stringify(openApiDocument('snapshot', undefined))) as Pick<
      Api,
      'paths' | 'components'
    >),
    'x-tools': OPERATION_NAMES.filter((name) => contract[name].tool),
    'x-limits': { textBytes, bodyBytes, codeFileBytes },
  };
}

/** What a client of the first would trip over in the second. */
export function apiBreaks(before: Api, after: Api): string[] {
  const operations = Object.entries(before.paths).flatMap(([path, methods]) =>
    Object.entries(methods ?? {}).flatMap(([method, old]) => {
      const next = after.paths[path]?.[method];
      if (old === undefined || next === undefined) return `${method.toUpperCase()} ${path} is gone`;
      return [
        ...bodyBreaks(old.requestBody, next.requestBody, 'input', `${path} input`),
        ...bodyBreaks(old.responses[200], next.responses[200], 'output', `${path} output`),
      ];
    }),
  );
  const shared = Object.entries(before.components.schemas).flatMap(([name, old = {}]) =>
    schemaBreaks(old, after.components.schemas[name] ?? {}, 'output', name),
  );
  const tools = before['x-tools'].filter((name) => !after['x-tools'].includes(name));
  const limits = Object.entries(before['x-limits']).filter(
    ([name, old = 0]) => (after['x-limits'][name] ?? 0) < old,
  );
  return [
    ...operations,
    ...shared,
    ...tools.map((name) => `${name} is no longer an MCP tool`),
    ...limits.map(([name]) => `the limit ${name} is narrower`),
  ];
}

function bodyBreaks(
  before: Body | undefined,
  after: Body | undefined,
  direction: Direction,
  at: string,
): string[] {
  const schemaOf = (body: Body | undefined): Schema => body?.content?.['application/json']?.schema ?? {};
  return schemaBreaks(schemaOf(before), schemaOf(after), direction, at);
}
