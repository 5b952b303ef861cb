import type { NatsAccess } from '@lorepool/bus';
import { LoreError, type EmbedderName } from '@lorepool/contract/light';
import type { RateSettings } from '@lorepool/gateway';
import type { ProxySettings } from './proxy-options';
import type { WatchingSettings } from './watching-options';

export const SERVICES = ['gateway', 'pools', 'approvals', 'conflicts'] as const;
export type ServiceName = (typeof SERVICES)[number];

export interface Settings extends NatsAccess, ProxySettings, RateSettings, WatchingSettings {
  data: string;
  host: string;
  port: number;
  publicUrl?: string;
  tlsCert?: string;
  tlsKey?: string;
  databaseUrl?: string;
  natsUrl?: string;
  only?: string[];
  embedder?: EmbedderName;
  /** LOREPOOL_ variables that nothing reads, for the log. */
  unknownVariables?: string[];
}

/** Refuses settings that cannot work, and returns the services to run. */
export function checkSettings({
  publicUrl,
  databaseUrl,
  natsUrl,
  only = [...SERVICES],
}: Settings): ServiceName[] {
  requireUrl('--public-url', publicUrl, ['https', 'http']);
  requireUrl('--database-url', databaseUrl, ['postgres', 'postgresql']);
  requireUrl('--nats-url', natsUrl, ['nats', 'tls']);

  const unknown = only.find((name) => !SERVICES.some((service) => service === name));
  if (unknown !== undefined) {
    throw new LoreError('setup', `--only: there is no service named "${unknown}".`, {
      hint: `Choose from ${SERVICES.join(', ')}.`,
    });
  }
  const services = SERVICES.filter((service) => only.includes(service));
  if (services.length < SERVICES.length && (databaseUrl === undefined || natsUrl === undefined)) {
    throw new LoreError(
      'setup',
      '--only leaves services to other processes, which share nothing with an embedded one.',
      {
        hint: 'Give --database-url and --nats-url too, or leave --only out.',
      },
    );
  }
  return services;
}

/** The value is never repeated, as it may hold a password. */
export function requireUrl(flag: string, value: string | undefined, schemes: string[]): void {
  if (value === undefined) return;
  if (schemes.some((scheme) => value.startsWith(`${scheme}://`)) && isWellFormed(value)) return;
  throw new LoreError('setup', `${flag} is not a valid URL.`, {
    hint: `Start it with ${schemes.map((scheme) => `${scheme}://`).join(' or ')}, and percent-encode any password.`,
  });
}

function isWellFormed(value: string): boolean {
  if (!URL.canParse(value)) return false;
  const { pathname, hash } = new URL(value);
  // An unencoded # or / in a password moves the rest of it to where it would be shown.
  return !(pathname + hash).includes('@');
}
