import { unescape } from 'node:querystring';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract';
import { jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import {
  AuthorizationError,
  connect,
  credsAuthenticator,
  nkeyAuthenticator,
  TimeoutError,
  type Authenticator,
  type ConnectionOptions,
  type NatsConnection,
} from '@nats-io/transport-node';

const RECONNECT_MS = 500;
/** OpenSSL's codes for a certificate that one side does not accept. */
const TLS_REFUSAL = /CERT|SELF_SIGNED|UNABLE_TO_VERIFY|^ERR_SSL_.*ALERT/;

/** What reaches NATS besides its URL. */
export interface NatsAccess {
  /** Of the URL's user. With no user, a token. */
  natsPassword?: string;
  /** The text of a credentials file, or an nkey seed. */
  natsIdentity?: string;
  /** As PEM. With this, TLS is required whatever the URL's scheme. */
  natsTls?: { ca?: string; cert?: string; key?: string };
}

export async function connectTo(
  url: string,
  access: NatsAccess,
): Promise<{ connection: NatsConnection; manager: JetStreamManager }> {
  const { host, hostname, protocol } = new URL(url);
  // Without `host`, a certificate that is reached by its IP address is checked against "localhost".
  const tls = { host: hostname.replace(/^\[|\]$/g, ''), ...access.natsTls };
  const connection = await connect({
    servers: host,
    name: 'lorepool',
    maxReconnectAttempts: -1,
    reconnectTimeWait: RECONNECT_MS,
    // Or a server that came back with the wrong users would never be tried again.
    ignoreAuthErrorAbort: true,
    timeout: 5000,
    // By default a connection that was cut without a word is noticed after minutes.
    pingInterval: 3000,
    maxPingOut: 3,
    ...((protocol === 'tls:' || access.natsTls) && { tls }),
    ...credentialsOf(new URL(url), access),
  }).catch((cause: unknown) => {
    throw failureAt(host, cause);
  });
  try {
    return { connection, manager: await jetstreamManager(connection) };
  } catch (cause) {
    await connection.close();
    throw new LoreError('unavailable', `NATS at ${host} does not answer for JetStream.`, {
      hint: 'Start nats-server with --jetstream.',
      cause,
    });
  }
}

/** The client reads no credentials from a URL. */
function credentialsOf({ username, password }: URL, access: NatsAccess): ConnectionOptions {
  if (access.natsIdentity !== undefined) return { authenticator: authenticatorOf(access.natsIdentity) };
  const [user, pass] = [unescape(username), access.natsPassword ?? unescape(password)];
  if (user && pass) return { user, pass };
  return user || pass ? { token: user || pass } : {};
}

function authenticatorOf(identity: string): Authenticator {
  const encoder = new TextEncoder();
  const authenticator = identity.includes('BEGIN NATS USER JWT')
    ? credsAuthenticator(encoder.encode(`${identity}\n`))
    : nkeyAuthenticator(encoder.encode(/^SU[A-Z2-7]+/m.exec(identity)?.[0] ?? identity));
  try {
    authenticator('trial');
    return authenticator;
  } catch {
    // No cause, which might quote the secret.
    throw new LoreError('setup', '--nats-creds: the file holds neither NATS credentials nor an nkey seed.', {
      hint: 'Give a .creds file, or a file with the seed that starts with SU.',
    });
  }
}

/** `setup` where trying again will not help. */
function failureAt(host: string, cause: unknown): LoreError {
  const refusal = (problem: string, hint: string): LoreError =>
    new LoreError('setup', `NATS at ${host} ${problem}.`, { hint, cause });
  if (cause instanceof AuthorizationError)
    return refusal('refused the credentials', 'Correct --nats-url, --nats-password-file or --nats-creds.');
  // The client gives this one no class or code of its own.
  if (describeError(cause).includes("does not support 'tls'"))
    return refusal('does not speak TLS', 'Turn on its TLS, or use nats:// with no certificates.');
  const code = systemErrorCode(cause) ?? systemErrorCode((cause as Error | undefined)?.cause) ?? '';
  if (TLS_REFUSAL.test(code)) {
    return refusal(
      `and this daemon could not agree on TLS (${code})`,
      'Check --nats-ca, --nats-cert and the host in --nats-url.',
    );
  }
  return new LoreError('unavailable', `NATS at ${host} cannot be reached: ${describeError(cause)}.`, {
    // The client reports a refusal of its certificate only as a timeout.
    hint:
      cause instanceof TimeoutError
        ? 'Start it, or correct --nats-url. If it runs, it may want a client certificate that it trusts: --nats-cert.'
        : 'Start it, or correct --nats-url.',
    cause,
  });
}
