import { shareOf } from '@lorepool/store';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { ENGINES } from '../support/stores';

test("on the one embedded connection, a query waits for one of another's flood, and transactions stay whole", async () => {
  const { db, close } = await ENGINES.PGlite();
  onTestFinished(close);
  const [ana, ben] = [shareOf(db, 1), shareOf(db, 1)];
  const order = [];
  const ask = (share, name) => sql`select 1`.execute(share).then(() => order.push(name));
  await Promise.all([...Array.from({ length: 50 }, () => ask(ana, 'ana')), ask(ben, 'ben')]);
  expect(order.indexOf('ben')).toBe(1);

  const failing = ana.transaction().execute(async (trx) => {
    await trx.insertInto('person').values({ id: 'ana', name: 'ana' }).execute();
    throw new Error('undone');
  });
  await expect(failing).rejects.toThrow('undone');
  expect(await ana.selectFrom('person').select('isAdmin').execute()).toEqual([]);
});
