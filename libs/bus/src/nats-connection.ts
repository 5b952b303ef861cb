import { describeError, LoreError } from '@lorepool/contract';
import { jetstreamManager, type JetStreamManager } from '@nats-io/jetstream';
import { AuthorizationError, connect, type NatsConnection } from '@nats-io/transport-node';

const RECONNECT_MS = 500;

/** What reaches NATS besides its URL. */
export interface NatsAccess {
  natsCa?: string;
}

export async function connectTo(
  url: string,
  _access: NatsAccess,
): Promise<{ connection: NatsConnection; manager: JetStreamManager }> {
  const { host, protocol, username, password } = new URL(url);
  // The client reads no credentials from a URL.
  const [user, pass] = [decodeURIComponent(username), decodeURIComponent(password)];
  const connection = await connect({
    servers: host,
    name: 'lorepool',
    maxReconnectAttempts: -1,
    reconnectTimeWait: RECONNECT_MS,
    timeout: 5000,
    ...(protocol === 'tls:' && { tls: {} }),
    ...(pass ? { user, pass } : user && { token: user }),
  }).catch((cause: unknown) => {
    throw cause instanceof AuthorizationError
      ? new LoreError('setup', `NATS at ${host} refused the credentials.`, {
          hint: 'Correct --nats-url.',
          cause,
        })
      : new LoreError('unavailable', `NATS at ${host} cannot be reached: ${describeError(cause)}.`, {
          hint: 'Start it, or correct --nats-url.',
          cause,
        });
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
