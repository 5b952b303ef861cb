import { Option } from 'commander';

export interface DatabaseSettings {
  databaseUrl?: string;
  databasePasswordFile?: string;
}

export interface NatsSettings {
  natsUrl?: string;
  natsPasswordFile?: string;
  natsCreds?: string;
  natsCa?: string;
  natsCert?: string;
  natsKey?: string;
}

/** Add them with `addSettings`. */
export const databaseOptions = (): Option[] => [
  new Option('--database-url <url>', 'Postgres with pgvector; TLS is set in its query'),
  new Option('--database-password-file <file>', "holds the password of that URL's user"),
];

export const natsOptions = (): Option[] => [
  new Option('--nats-url <url>', 'NATS with JetStream; tls:// requires TLS'),
  new Option(
    '--nats-password-file <file>',
    "holds the password of that URL's user or, with no user, a token",
  ),
  new Option('--nats-creds <file>', 'a NATS credentials file, or an nkey seed'),
  new Option('--nats-ca <file>', "the private CA of NATS's certificate, as PEM"),
  new Option('--nats-cert <file>', 'a client certificate for NATS, as PEM'),
  new Option('--nats-key <file>', "that certificate's private key, as PEM"),
];
