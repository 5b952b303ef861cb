import assert from 'node:assert';
import { describeError, LoreError, systemErrorCode } from '@lorepool/contract';
import pg from 'pg';
import { DISK_FULL } from './disk';
import { endWhenSilent } from './silent-connections';
import { openStore, type Store } from './store';

const CONNECT_MS = 10_000;
/** How long a process that is frozen or cut off keeps its locks, and so holds up everyone in a pool. */
const ABANDONED_AFTER = '15s';

/** Throws `unavailable` when trying again may help, and `setup` when it will not. */
export async function openPostgres(url: string, onDiskFull?: () => void): Promise<Store> {
  const pool = createPool(url, onDiskFull);
  const where = `Postgres at ${new URL(url).host || 'its socket'}`;
  const unreachable = (cause: unknown): LoreError =>
    new LoreError('unavailable', `${where} cannot be reached: ${describeError(cause)}.`, {
      hint: 'Start it, or correct --database-url.',
      cause,
    });

  try {
    await pool.query('select 1');
  } catch (cause) {
    await pool.end();
    // EPROTO is a refused TLS handshake, which waiting does not cure.
    if (isConnectionFailure(cause) && systemErrorCode(cause) !== 'EPROTO') throw unreachable(cause);
    throw new LoreError('setup', `${where} refused the connection: ${describeError(cause)}.`, {
      hint: 'Check the user, password, database and TLS settings in --database-url.',
      cause,
    });
  }
  return openStore(pool).catch((error: unknown) => {
    const cause = error instanceof LoreError ? error.cause : error;
    throw isConnectionFailure(cause) ? unreachable(cause) : error;
  });
}

function createPool(url: string, onDiskFull?: () => void): pg.Pool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config = { connectionString: url, keepAlive: true, application_name: 'lorepool' };
  // A lost connection fails its own query; as an unheard event it would end the process.
  const ignore = (): void => undefined;

  async function prepare(client: pg.ClientBase): Promise<void> {
    assert(client instanceof pg.Client);
    client.on('error', ignore);
    client.connection.on('errorMessage', ({ code }: pg.DatabaseError) => {
      if (code === DISK_FULL) onDiskFull?.();
    });
    // Not as parameters of the connection, which a pooler would refuse.
    const setUp = {
      text: `select pg_backend_pid() as id, set_config('idle_in_transaction_session_timeout', $1, false),
        set_config('tcp_user_timeout', $1, false)`,
      values: [ABANDONED_AFTER],
      query_timeout: CONNECT_MS,
    };
    const { rows } = await client.query<{ id: number }>(setUp);
    endWhenSilent(client, rows[0]?.id ?? 0, config);
  }

  // eslint-disable-next-line @typescript-eslint/no-misused-promises -- the pool awaits it, whatever its types say
  const pool = new pg.Pool({ ...config, types, connectionTimeoutMillis: CONNECT_MS, onConnect: prepare });
  return pool.on('error', ignore);
}

/**
 * Socket errors, and the SQLSTATEs for connections, lack of resources, shutdowns, a transaction that was
 * ended as abandoned, and a server that has become a standby.
 */
export function isConnectionFailure(error: unknown): boolean {
  const code = systemErrorCode(error);
  if (code !== undefined) return /^(E[A-Z_]+$|08|53|57P|25P03|25006)/.test(code) && !code.startsWith('ERR_');
  // pg gives these no code.
  return (
    error instanceof Error &&
    /Connection terminated|connection error|timeout exceeded|timeout expired|Query read timeout/.test(
      error.message,
    )
  );
}

export function isUniqueViolation(error: unknown): boolean {
  return systemErrorCode(error) === '23505';
}
