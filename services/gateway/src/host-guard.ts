import type { IncomingHttpHeaders } from 'node:http';
import { isIP } from 'node:net';
import { isLoopback, LoreError } from '@lorepool/contract';
import { CLIENT_ROUTES } from './cross-origin';

/** Keeps a web page from reaching a laptop's daemon under a name that it controls (DNS rebinding). */
export function requireAllowedHost(
  { host, origin }: IncomingHttpHeaders,
  publicUrl: string | undefined,
  route = '',
  /** The name that the client asked for, which differs from `host` where a trusted proxy says so. */
  askedFor = host,
): void {
  // These take no cookie and tell nothing private. A daemon on a laptop still hides from every other site.
  const takesAnyOrigin = publicUrl !== undefined && CLIENT_ROUTES.includes(route);
  const isAllowed = (url: string): boolean => {
    const hostname = hostnameOf(url);
    return isLoopback(hostname) || (publicUrl !== undefined && hostname === hostnameOf(publicUrl));
  };
  const [direct, asked] = [`http://${host ?? ''}`, `http://${askedFor ?? ''}`];
  // A proxy may put our own address in Host. No other name passes there, as a page can set X-Forwarded-Host too.
  const isOurs = isAllowed(direct) || isIP(hostnameOf(direct).replace(/^\[|\]$/g, '')) !== 0;
  const refused = !(isOurs && isAllowed(asked))
    ? 'Host'
    : origin !== undefined && !takesAnyOrigin && !isAllowed(origin) && 'Origin';
  if (refused === false) return;
  throw new LoreError('host_not_allowed', `This daemon does not answer to the ${refused} of this request.`, {
    hint: 'Start it with --public-url set to the address that clients use.',
  });
}

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}
