import { isIP } from 'node:net';
import { InvalidArgumentError, Option } from 'commander';
import { list, wholeNumber } from '../options';

/** Fastify's names for ranges of addresses. */
const RANGES = ['loopback', 'linklocal', 'uniquelocal'];
/** After a service's silence has been told as `queued` or a 503, and before nginx's 60 s. */
const HEARTBEAT_SECONDS = 45;
const LONGEST_HEARTBEAT_SECONDS = 3600;

export interface ProxySettings {
  /** The peers whose X-Forwarded- headers are believed, as Fastify takes them. */
  trustProxy?: string[];
  heartbeatSeconds?: number;
}

export const proxyOptions = (): Option[] => [
  new Option(
    '--trust-proxy [addresses]',
    'believe the X-Forwarded- headers of these addresses or CIDR ranges; with none, of loopback and private ones',
  )
    .preset('loopback,uniquelocal')
    .argParser((value, earlier?: string[]) => list(value, earlier).map(addressRange)),
  new Option(
    '--heartbeat-seconds <n>',
    "the longest that a reply stays silent: keep it under a proxy's timeout",
  )
    .default(HEARTBEAT_SECONDS)
    .argParser(heartbeat),
];

function addressRange(range: string): string {
  const [, address = '', bits = '1'] = /^([^/%]+)(?:\/([1-9]\d*))?$/.exec(range) ?? [];
  const widest = { 4: 32, 6: 128 }[isIP(address)] ?? 0;
  if (RANGES.includes(range) || Number(bits) <= widest) return range;
  throw new InvalidArgumentError(`Give IP addresses, ranges such as 10.0.0.0/8, or ${RANGES.join(', ')}.`);
}

function heartbeat(value: string): number {
  const seconds = wholeNumber(value);
  if (seconds <= LONGEST_HEARTBEAT_SECONDS) return seconds;
  throw new InvalidArgumentError(`Give at most ${LONGEST_HEARTBEAT_SECONDS}, or 0 for no heartbeat.`);
}
