// Node's own fetch ignores HTTPS_PROXY, and may never settle when a server hangs up at once.
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';

const PATIENCE_S = 20;

export interface Hub {
  /** The file from that byte on. A hub may ignore the range, and send all of it with a 200. */
  get: (url: string, from: number) => Promise<Response>;
  close: () => Promise<void>;
}

export function openHub(signal: AbortSignal | undefined): Hub {
  const dispatcher = withoutWarnings(
    () =>
      new EnvHttpProxyAgent({
        httpProxy: isHttpOnlySocks() ? '' : proxyIn('HTTP_PROXY'),
        httpsProxy: proxyIn('HTTPS_PROXY'),
        bodyTimeout: 3 * PATIENCE_S * 1000,
      }),
  );
  return {
    async get(url, from): Promise<Response> {
      const tooLate = new AbortController();
      const timer = setTimeout(
        () => tooLate.abort(new Error(`no answer in ${PATIENCE_S} s`)),
        PATIENCE_S * 1000,
      );
      try {
        return await fetch(url, {
          dispatcher,
          headers: from > 0 ? { range: `bytes=${from}-` } : {},
          signal: AbortSignal.any([tooLate.signal].concat(signal ?? [])),
        });
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => dispatcher.destroy(),
  };
}

/** Such a setting is for other programs: the hub speaks HTTPS. */
const isHttpOnlySocks = (): boolean =>
  /^\s*socks/i.test(process.env.http_proxy ?? process.env.HTTP_PROXY ?? '');

/** As curl reads it: in either case, and with or without a scheme. It may hold a password, so it is never shown. */
function proxyIn(variable: string): string {
  const value = [variable.toLowerCase(), variable].map((name) => process.env[name]?.trim()).find(Boolean);
  if (value === undefined) return '';
  const url = value.includes('://') ? value : `http://${value}`;
  if (/^https?:\/\//.test(url) && URL.canParse(url)) return url;
  throw new Error(`${variable} is not the http or https address of a proxy`);
}

/** undici 6 calls that agent experimental, in lines that would break a JSON log. */
function withoutWarnings<Made>(make: () => Made): Made {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = (): void => undefined;
  try {
    return make();
  } finally {
    process.emitWarning = emitWarning;
  }
}
