import { contract, errorRecord, OPERATION_NAMES, toJsonSchema, type OperationName } from '@lorepool/contract';

const ERRORS = {
  400: 'The input is malformed.',
  401: 'The token is missing, unknown, revoked or expired.',
  403: 'The caller may not do this.',
  404: 'It does not exist, or the caller may not read it.',
  409: 'The current state does not allow it.',
  413: 'The input is past a limit.',
  429: 'The caller is past a limit on calls or queued work. Nothing was done.',
  500: 'A fault of the daemon, whose log has the cause.',
  503: 'A part of the daemon is not ready. Try again.',
};

const RETRY_AFTER = {
  'Retry-After': { description: 'Seconds to wait.', required: true, schema: { type: 'integer', minimum: 1 } },
};

const json = (schema: object): object => ({ content: { 'application/json': { schema } } });

export function openApiDocument(version: string, publicUrl: string | undefined): object {
  return {
    openapi: '3.1.0',
    info: { title: 'lorepool', version, license: { name: 'Apache-2.0', identifier: 'Apache-2.0' } },
    servers: [{ url: publicUrl ?? '/' }],
    security: [{ token: [] }],
    paths: Object.fromEntries(OPERATION_NAMES.map((name) => [`/v1/${name}`, { post: describe(name) }])),
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: {
        Error: { type: 'object', properties: { error: toJsonSchema(errorRecord) }, required: ['error'] },
      },
    },
  };
}

function describe(name: OperationName): object {
  const { summary, description, input, output } = contract[name];
  const errors = Object.entries(ERRORS).map(([status, meaning]): [string, object] => [
    status,
    {
      description: meaning,
      ...(status === '429' && { headers: RETRY_AFTER }),
      ...json({ $ref: '#/components/schemas/Error' }),
    },
  ]);
  return {
    operationId: name,
    summary,
    description,
    requestBody: { required: true, ...json(toJsonSchema(input)) },
    responses: {
      200: { description: summary, ...json(toJsonSchema(output)) },
      ...Object.fromEntries(errors),
    },
  };
}
