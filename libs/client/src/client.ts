import { request as httpRequest, type IncomingMessage } from 'node:http';
import { request as httpsRequest } from 'node:https';
import { text } from 'node:stream/consumers';
import { describeError, LIMITS, LoreError } from '@lorepool/contract/light';
import type { ErrorBody, OperationName, Output, Request } from '@lorepool/contract/light';

/** Longer than the daemon itself ever stays silent on one change. */
const SILENCE_MS = 5 * 60_000;

export type Client = <Name extends OperationName>(name: Name, input: Request<Name>) => Promise<Output<Name>>;

export function createClient(url: string, token: string): Client {
  return async <Name extends OperationName>(name: Name, input: Request<Name>): Promise<Output<Name>> => {
    const endpoint = new URL(`${url.replace(/\/+$/, '')}/v1/${name}`);
    const { status, body } = await post(endpoint, token, JSON.stringify(input)).catch((cause: unknown) => {
      throw new LoreError('unavailable', `No answer from ${endpoint.origin}: ${describeError(cause)}.`, {
        hint: 'Start the daemon with `lorepool serve`, or correct LOREPOOL_URL.',
        cause,
      });
    });

    const reply = parseReply(body);
    if (status === 200 && reply !== undefined) return reply as Output<Name>;
    if (reply?.error?.hint !== undefined) throw LoreError.fromBody(reply.error as ErrorBody);
    throw new LoreError(
      'unavailable',
      `${endpoint.origin} answered ${String(status)}, and not as lorepool does.`,
      {
        hint: "LOREPOOL_URL is the daemon's own address, without /mcp or /v1.",
      },
    );
  };
}

/** Follows `next_cursor` to the end. */
export async function allPages<Page extends { next_cursor: string | null }>(
  fetchPage: (page: { limit: number; cursor?: string }) => Promise<Page>,
): Promise<[Page, ...Page[]]> {
  const limit = LIMITS.pageSize;
  let last = await fetchPage({ limit });
  const pages: [Page, ...Page[]] = [last];
  while (last.next_cursor !== null) {
    last = await fetchPage({ limit, cursor: last.next_cursor });
    pages.push(last);
  }
  return pages;
}

/** Not `fetch`, whose loading alone takes several times as long as the rest of a command. */
async function post(endpoint: URL, token: string, body: string): Promise<{ status?: number; body: string }> {
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const send = endpoint.protocol === 'https:' ? httpsRequest : httpRequest;
    const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
    const request = send(endpoint, { method: 'POST', headers, timeout: SILENCE_MS }, resolve);
    request.on('timeout', () => request.destroy(new Error('it timed out')));
    request.on('error', reject).end(body);
  });
  return { status: response.statusCode, body: await text(response) };
}

function parseReply(body: string): { error?: Partial<ErrorBody> } | undefined {
  try {
    return JSON.parse(body) as object;
  } catch {
    return undefined;
  }
}
