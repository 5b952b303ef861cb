import { text } from 'node:stream/consumers';
import { LIMITS, LoreError, NEWS_HEADER } from '@lorepool/contract/light';
import type { ErrorBody, OperationName, Output, Request } from '@lorepool/contract/light';
import { patiently, retryAfterOf } from './retry-after';
import { noAnswer, sendRequest, type ClientOptions } from './send-request';

export type Client = <Name extends OperationName>(name: Name, input: Request<Name>) => Promise<Output<Name>>;

type Target = ClientOptions & { url: string; token?: string };

export function createClient(url: string, token: string, options: ClientOptions = {}): Client {
  return (name, input) => callRoute({ ...options, url, token }, `/v1/${name}`, input);
}

/** POSTs `input` as JSON, or GETs without one, and throws the daemon's refusal. */
export function callRoute<Reply>(target: Target, path: string, input?: object): Promise<Reply> {
  return patiently(() => callOnce<Reply>(target, path, input), target);
}

async function callOnce<Reply>(
  { url, token, news, ...options }: Target,
  path: string,
  input?: object,
): Promise<Reply> {
  const endpoint = new URL(url.replace(/\/+$/, '') + path);
  const headers = {
    ...(token !== undefined && { authorization: `Bearer ${token}` }),
    ...(news !== undefined && { [NEWS_HEADER]: news ? 'on' : 'off' }),
    ...(input && { 'content-type': 'application/json' }),
  };
  const message = { method: input ? 'POST' : 'GET', headers, body: input && JSON.stringify(input) } as const;
  const { status, retryAfterSeconds, body } = await sendRequest(endpoint, message, options)
    .then(async (response) => ({
      status: response.statusCode,
      retryAfterSeconds: retryAfterOf(response.headers),
      body: await text(response),
    }))
    .catch((cause: unknown) => {
      throw noAnswer(endpoint, cause);
    });

  const reply = parseReply(body);
  if (status === 200 && reply !== undefined) return reply as Reply;
  if (reply?.error?.hint !== undefined) throw LoreError.fromBody(reply.error as ErrorBody, retryAfterSeconds);
  if (status === 429) {
    throw new LoreError(
      'rate_limited',
      `A proxy at ${endpoint.origin} refused the request as one too many.`,
      {
        hint: "Try again shortly, or raise the proxy's limit.",
        retryAfterSeconds,
      },
    );
  }
  if (status === 413) {
    throw new LoreError('too_large', `A proxy at ${endpoint.origin} refused the request as too large.`, {
      hint: "Send less at a time, or raise the proxy's limit.",
    });
  }
  throw new LoreError(
    'unavailable',
    `${endpoint.origin} answered ${String(status)}, and not as lorepool does.`,
    {
      hint: "LOREPOOL_URL is the daemon's own address, without /mcp or /v1.",
    },
  );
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

function parseReply(body: string): { error?: Partial<ErrorBody> } | undefined {
  try {
    return JSON.parse(body) as object;
  } catch {
    return undefined;
  }
}
