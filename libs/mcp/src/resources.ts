import { describeError } from '@lorepool/contract';
import {
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type McpServer,
} from '@modelcontextprotocol/server';
import { readMemory } from './fit/read-memory';
import type { ServerOptions } from './types';

const MEMORY_URI = /^lorepool:\/\/memory\/(\w{1,100})$/;
const mimeType = 'application/json';

/** A person can attach a memory to a prompt by its id. None is listed: that would take the daemon, and a pool. */
export function addResources({ server }: McpServer, { runner, explain }: ServerOptions): void {
  server.registerCapabilities({ resources: {} });
  server.setRequestHandler('resources/list', () => ({ resources: [] }));
  server.setRequestHandler('resources/templates/list', () => ({
    resourceTemplates: [
      {
        name: 'memory',
        uriTemplate: 'lorepool://memory/{id}',
        description: 'One memory, by its id',
        mimeType,
      },
    ],
  }));
  server.setRequestHandler('resources/read', async ({ params: { uri } }, { mcpReq }) => {
    const id = MEMORY_URI.exec(uri)?.[1];
    if (id === undefined) throw new ResourceNotFoundError(uri);
    const output = await readMemory(runner(mcpReq.signal), 'memory_get', { id }).catch((thrown: unknown) => {
      const error = explain(thrown);
      throw error.code === 'not_found'
        ? new ResourceNotFoundError(uri)
        : new ProtocolError(ProtocolErrorCode.InternalError, describeError(error));
    });
    return { contents: [{ uri, mimeType, text: JSON.stringify(output) }] };
  });
}
