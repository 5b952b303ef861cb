// The official clients: the SDK's first major speaks the 2025 revisions, and its second is pinned to 2026.
import * as modern from '@modelcontextprotocol/client';
import { StdioClientTransport as ModernStdio } from '@modelcontextprotocol/client/stdio';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished } from 'vitest';

const INFO = { name: 'test', version: '1' };

export const SDKS = {
  2025: {
    newClient: (options) => new Client(INFO, options),
    Http: StreamableHTTPClientTransport,
    Stdio: StdioClientTransport,
  },
  2026: {
    newClient: () => new modern.Client(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
    Http: modern.StreamableHTTPClientTransport,
    Stdio: ModernStdio,
  },
};
export const ERAS = Object.keys(SDKS);

export async function connect(transport, client = SDKS[2025].newClient()) {
  await client.connect(transport);
  onTestFinished(() => client.close());
  // Once it has listed them, the client holds each result to its tool's output schema.
  const { tools } = await client.listTools();
  const callTool = (name, input = {}) => client.callTool({ name, arguments: input });
  return {
    client,
    tools,
    call: async (name, input) => outputOf(await callTool(name, input)),
    async refusal(name, input) {
      const { isError, content } = await callTool(name, input);
      expect(isError, content[0].text).toBe(true);
      return JSON.parse(content[0].text).error;
    },
  };
}

export function connectOverHttp(url, { token, headers }, era = 2025) {
  const { Http, newClient } = SDKS[era];
  const requestInit = { headers: { ...headers, authorization: `Bearer ${token}` } };
  return connect(new Http(new URL(url), { requestInit }), newClient());
}

/** Every result says the same as text and as structure, and both together fit Gemini CLI's limit. */
function outputOf(result) {
  expect(result.isError, result.content[0].text).toBeFalsy();
  expect(JSON.parse(result.content[0].text)).toEqual(result.structuredContent);
  expect(JSON.stringify(result).length).toBeLessThan(40_000);
  return result.structuredContent;
}
