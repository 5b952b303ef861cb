import { describeError, LoreError, systemErrorCode } from '@lorepool/contract';
import pg from 'pg';
import { openStore, type Store } from './store';

/** Throws `unavailable` when trying again may help, and `setup` when it will not. */
export async function openPostgres(url: string): Promise<Store> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    application_name: 'lorepool',
    types,
  });
  // A lost connection fails its own query; as an unheard event it would end the process.
  const ignore = (): void => undefined;
  pool.on('error', ignore).on('connect', (client) => client.on('error', ignore));

  try {
    await pool.query('select 1');
  } catch (cause) {
    await pool.end();
    const where = `Postgres at ${new URL(url).host || 'its socket'}`;
    throw isConnectionFailure(cause)
      ? new LoreError('unavailable', `${where} cannot be reached: ${describeError(cause)}.`, {
          hint: 'Start it, or correct --database-url.',
          cause,
        })
      : new LoreError('setup', `${where} refused the connection: ${describeError(cause)}.`, {
          hint: 'Check the user, password and database in --database-url.',
          cause,
        });
  }
  return openStore(pool);
}

/** Socket errors, and the SQLSTATE classes for connections, lack of resources and shutdowns. */
export function isConnectionFailure(error: unknown): boolean {
  const code = systemErrorCode(error);
  if (code !== undefined) return /^(E[A-Z_]+$|08|53|57P)/.test(code) && !code.startsWith('ERR_');
  // pg gives these no code.
  return (
    error instanceof Error && /Connection terminated|connection error|timeout exceeded/.test(error.message)
  );
}

export function isUniqueViolation(error: unknown): boolean {
  return systemErrorCode(error) === '23505';
}
