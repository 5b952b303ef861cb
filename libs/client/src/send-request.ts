import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { LookupFunction } from 'node:net';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract/light';

/** Longer than the daemon itself ever stays silent on one change. */
const SILENCE_MS = 5 * 60_000;
const UNKNOWN_AUTHORITY = /SELF_SIGNED|UNABLE_TO_VERIFY|UNABLE_TO_GET_ISSUER/;

export interface ClientOptions {
  /** A private certificate authority, as PEM. */
  ca?: string;
  /** The daemon's own certificate, as PEM: it alone is trusted, under whatever name the daemon is reached. */
  pinned?: string;
  /** Whether news for past readers may come with results. If left out, it does for an agent token. */
  news?: boolean;
  /** How long to wait in all for a daemon that says to come back later. Two minutes if left out. */
  patienceMs?: number;
  lookup?: LookupFunction;
  signal?: AbortSignal;
}

interface Message {
  method: 'GET' | 'POST';
  headers?: OutgoingHttpHeaders;
  body?: string;
}

/** Not `fetch`, whose loading alone takes several times as long as the rest of a command. */
export function sendRequest(
  endpoint: URL,
  { method, headers, body }: Message,
  { ca, pinned, lookup, signal }: ClientOptions,
): Promise<IncomingMessage> {
  const trust =
    pinned === undefined
      ? { ca }
      : { ca: pinned, allowPartialTrustChain: true, checkServerIdentity: (): undefined => undefined };
  return new Promise((resolve, reject) => {
    const send = endpoint.protocol === 'https:' ? httpsRequest : httpRequest;
    const request = send(
      endpoint,
      { method, headers, timeout: SILENCE_MS, lookup, signal, ...trust },
      resolve,
    );
    request.on('timeout', () => request.destroy(new Error('it timed out')));
    request.on('error', reject).end(body);
  });
}

export function noAnswer({ origin }: URL, cause: unknown): LoreError {
  return new LoreError('unavailable', `No answer from ${origin}: ${describeError(cause).trim()}.`, {
    hint: hintFor(systemErrorCode(cause) ?? ''),
    cause,
  });
}

function hintFor(code: string): string {
  if (UNKNOWN_AUTHORITY.test(code))
    return 'If its certificate is from a private CA, give that to `lorepool join` with --ca FILE, or name it in NODE_EXTRA_CA_CERTS.';
  if (code.includes('CERT')) return 'The daemon needs a valid certificate for this address: tell its admin.';
  if (code === 'EPROTO') return 'It does not speak TLS there: check the port, or use http://.';
  return 'Start the daemon with `lorepool serve`, or correct LOREPOOL_URL.';
}
