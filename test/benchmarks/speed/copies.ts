// How fast copies of `conflicts` on NATS work off the same backlog, each held to a core of its own.
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { openPostgres } from '@lorepool/store';
import { sql } from 'kysely';
import { cleanEnvironment, CLI } from '../../support/daemon';
import { launch, temporaryFolder } from '../../support/processes';
import { startServers } from '../../support/servers';
import { memories } from './corpus';
import { fill, withModels } from './fill';

const BACKLOG = 100;

/** With one copy, and with two. */
export async function checksPerSecond(count) {
  const [servers, data] = [await startServers(), temporaryFolder()];
  const { db, close } = await openPostgres(servers.postgresUrl);
  const flags = ['--database-url', servers.postgresUrl, '--nats-url', servers.natsUrl, '--data', data];
  const copies = [];
  try {
    await withModels('minilm', (models) => fill(db, models, memories(count)));
    const results = [];
    for (const core of ['0', '1']) {
      const serve = [process.execPath, CLI, 'serve', ...flags, '--port', '0', '--only', 'conflicts'];
      copies.push(launch('taskset', ['-c', core, ...serve], { env: cleanEnvironment() }));
      await copies.at(-1).waitFor(/is ready at/);
      // The first readings of a model are slow.
      await check(db, 10);
      results.push(await check(db, BACKLOG));
    }
    if (!results[0].conflicts || results[0].conflicts !== results[1].conflicts)
      throw new Error('One copy found no conflicts, or others than two.');
    return results.map(({ seconds }) => BACKLOG / seconds);
  } finally {
    await Promise.all(copies.map((copy) => copy.stop()));
    await close();
    await servers.stop();
    rmSync(data, { recursive: true });
  }
}

/** Has the newest memories compared again. The time runs from when the first is sent. */
async function check(db, count) {
  await sql`delete from conflict`.execute(db);
  await sql`
    with newest as (
      update memory set checked = false where id in (select id from memory order by seq desc limit ${count}) returning *)
    insert into outbox (topic, ref, person_id) select 'compare_background', id, author_id from newest order by seq`.execute(
    db,
  );
  const has = async (test) =>
    (await sql`select from outbox where ${sql.raw(test)} limit 1`.execute(db)).rows.length > 0;
  while (!(await has('sent_at is not null'))) await sleep(20);
  const start = performance.now();
  while (await has('true')) await sleep(100);
  const seconds = (performance.now() - start) / 1000;
  const { rows } = await sql`select string_agg(id, ' ' order by id) as conflicts from conflict`.execute(db);
  return { seconds, conflicts: rows[0].conflicts };
}
