import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { median } from '../median';

/** The SDK's client over HTTP. It lists the tools first, as an editor does, and so checks each result's schema. */
export async function connect(url, token) {
  const client = new Client({ name: 'bench', version: '1' });
  const requestInit = { headers: token === undefined ? {} : { authorization: `Bearer ${token}` } };
  // The SDK's one signal would gather a listener for every call.
  const unsignalled = (to, init) => fetch(to, { ...init, signal: undefined });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit, fetch: unsignalled }));
  await client.listTools();
  return async (name, input) => {
    const result = await client.callTool({ name, arguments: input });
    if (result.isError) throw new Error(`${name} failed: ${result.content[0].text}`);
    return result;
  };
}

/** One at a time, in milliseconds. */
export async function timesOf(inputs, call) {
  const times = [];
  for (const input of inputs) {
    const start = performance.now();
    await call(input);
    times.push(performance.now() - start);
  }
  return times;
}

export const medianOf = async (inputs, call) => median(await timesOf(inputs, call));

/** By name. The callers take turns, so that a slow minute of the machine falls on all of them. */
export async function mediansInTurns(inputs, callers, perTurn = 25) {
  const times = Object.fromEntries(Object.keys(callers).map((name) => [name, []]));
  for (let start = 0; start < inputs.length; start += perTurn)
    for (const [name, call] of Object.entries(callers))
      times[name].push(...(await timesOf(inputs.slice(start, start + perTurn), call)));
  return Object.fromEntries(Object.entries(times).map(([name, all]) => [name, median(all)]));
}
