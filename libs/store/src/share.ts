import { Semaphore } from 'async-mutex';
import { Kysely, PostgresDialect, type ConnectionProvider, type PostgresPool } from 'kysely';
import type { Db, Tables } from './tables';

/** Its driver only begins and ends transactions, on connections that the whole store hands out. */
const dialect = new PostgresDialect({ pool: {} as PostgresPool });

/**
 * The same database, through at most `connections` at once. Further queries wait here, and not in the line for
 * a connection, so whoever has another share waits behind that many of them at most.
 */
export function shareOf(whole: Db, connections: number): Db {
  const executor = whole.getExecutor();
  const turns = new Semaphore(connections);
  const provider: ConnectionProvider = {
    provideConnection: (use) => turns.runExclusive(() => executor.provideConnection(use)),
  };
  return new Kysely<Tables>({
    config: { dialect },
    dialect,
    driver: dialect.createDriver(),
    executor: executor.withConnectionProvider(provider),
  });
}
