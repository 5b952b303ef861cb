import { CamelCasePlugin, Kysely, PostgresDialect, type PostgresPool } from 'kysely';
import { migrate } from './migrate';
import type { Db, Row, Tables } from './tables';

export interface Store {
  db: Db;
  deployment: Row<'deployment'>;
  close: () => Promise<void>;
}

/** The part that both engines share: the same dialect, migrations and row shapes. */
export async function openStore(pool: PostgresPool): Promise<Store> {
  const db = new Kysely<Tables>({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
  try {
    await migrate(db);
    const deployment = await db.selectFrom('deployment').selectAll().executeTakeFirstOrThrow();
    return { db, deployment, close: () => db.destroy() };
  } catch (error) {
    await db.destroy();
    throw error;
  }
}
