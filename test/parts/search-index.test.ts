import { inspect } from 'node:util';
import { insertMemory } from '@lorepool/memories';
import { keywordScores, openField, rankMemories, SearchIndex } from '@lorepool/search';
import { newId, toVector } from '@lorepool/store';
import fc from 'fast-check';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ENGINES, servers } from '../support/stores';

const DETAILS = { kind: 'note', title: null, key: null, scope: null, source: null, frontMatter: null };
const WORDS = ['cache', 'queue', 'retries', 'lease', 'ledger', 'timeout', 'the', 'payout', 'sharding'];

describe.each(Object.keys(ENGINES))('the search index on %s', (engine) => {
  const isMissing = engine === 'Postgres' && servers === undefined;
  const each = test.skipIf(isMissing);
  let store, index;
  beforeAll(async () => {
    if (isMissing) return;
    store = await ENGINES[engine]();
    index = new SearchIndex(store.db, 'model');
    await store.db.insertInto('person').values({ id: 'ana', name: 'ana' }).execute();
  });
  afterAll(() => store?.close());

  async function newPool() {
    const poolId = newId('pool');
    await store.db.insertInto('pool').values({ id: poolId, name: poolId, mode: 'FULL' }).execute();
    const cause = { poolId, visibility: 'shared', by: { personId: 'ana', tokenLabel: null }, acceptOrder: 1 };
    const scope = {
      filter: sql`pool_id = ${poolId} and status = 'active'`,
      admits: (shelf) => shelf.poolId === poolId && shelf.status === 'active',
      isNarrowed: false,
    };
    const rank = async (query, more) =>
      rankMemories(await openField(store.db, index, scope), { query, limit: 50, ...more });
    return {
      scope,
      rank,
      find: async (query) => (await rank(query)).map(({ id }) => id),
      add(text, { db = store.db, vector } = {}) {
        const content = { ...DETAILS, text, tags: [], paths: [], rejected: false, asOf: new Date() };
        const excerpts = vector && {
          model: 'model',
          vectors: [{ spanStart: 0, embedding: toVector(vector) }],
        };
        return insertMemory(
          db,
          cause,
          { content, passages: { sentences: [], excerpts } },
          { status: 'active' },
        );
      },
    };
  }
  const setStatus = (id, status) =>
    sql`update memory set status = ${status} where id = ${id}`.execute(store.db);

  each('scores keywords as the SQL does, whatever was added and retired before', async () => {
    const text = fc
      .array(fc.constantFrom(...WORDS), { minLength: 2, maxLength: 9 })
      .map((words) => words.join(' '));
    const steps = fc.array(fc.tuple(text, fc.boolean()), { minLength: 1, maxLength: 10 });
    const property = fc.asyncProperty(steps, text, async (memories, query) => {
      const pool = await newPool();
      for (const [words, isRetired] of memories) {
        const id = await pool.add(words);
        await index.catchUp();
        if (isRetired) await setStatus(id, 'invalid');
      }
      const documents = sql`(select id, 0 as part, terms, length from memory join excerpt on memory_id = id where ${pool.scope.filter})`;
      const { rows } = await keywordScores(documents, query).execute(store.db);
      const ranked = await pool.rank(query);
      expect(Object.fromEntries(ranked.map(({ id, score }) => [id, score]))).toEqual(
        Object.fromEntries(rows.map(({ id, keywords }) => [id, expect.closeTo(keywords / 2, 5)])),
      );
    });
    await fc.assert(property, { seed: 8, numRuns: 25 });
  });

  each('finds the nearest vector and the one keyword among more than it shortlists', async () => {
    const pool = await newPool();
    const vectorAt = (n) =>
      Float32Array.from({ length: 64 }, (_, at) => Math.sign(Math.sin((n + 1) * (at + 1) ** 2)) / 8);
    const ids = [];
    await store.db.transaction().execute(async (db) => {
      for (let n = 0; n < 700; n++)
        ids.push(await pool.add(n === 40 ? 'A walrus.' : 'Filler.', { db, vector: vectorAt(n) }));
    });
    const meaning = { model: 'model', vector: vectorAt(333), of: 'excerpts' };
    const ranked = await pool.rank('walrus', { meaning, limit: 2 });
    expect(ranked.map(({ id }) => id).sort()).toEqual([ids[40], ids[333]]);
  });

  each('keeps no word of a memory that is erased', async () => {
    const id = await (await newPool()).add('The narwhal key opens the vault.');
    const held = () =>
      index.catchUp().then(() => inspect(index.holdings, { depth: 6, maxArrayLength: null }));
    expect(await held()).toContain('narwhal');
    await setStatus(id, 'erased');
    expect(await held()).not.toContain('narwhal');
  });

  each('after a restart of the server it compares versions, and trusts no transaction id', async () => {
    const pool = await newPool();
    const [kept, gone] = [await pool.add('A heron stays.'), await pool.add('A heron goes.')];
    expect(await pool.find('heron')).toHaveLength(2);
    await setStatus(gone, 'invalid');
    const added = await pool.add('A heron comes.');
    // As if the server had been further on in its last life.
    index.seen = { snapshot: '4000000000:4000000000:', server: 'another' };
    expect((await pool.find('heron')).sort()).toEqual([kept, added]);
  });

  test.skipIf(isMissing || engine !== 'Postgres')(
    'takes in a write that began earlier and commits later',
    async () => {
      const [slow, quick] = [await newPool(), await newPool()];
      const open = await store.db.startTransaction().execute();
      const late = await slow.add('An otter is slow.', { db: open });
      const early = await quick.add('An otter is quick.');
      expect([await quick.find('otter'), await slow.find('otter')]).toEqual([[early], []]);
      await open.commit().execute();
      expect(await slow.find('otter')).toEqual([late]);
    },
  );

  each('statements go on after an error, and after more than are kept prepared', async () => {
    const divide = (db, by) => sql`select 6 / ${by}::int as n`.execute(db).then(({ rows }) => rows[0].n);
    await expect(store.db.transaction().execute((trx) => divide(trx, 0))).rejects.toMatchObject({
      code: '22012',
    });
    await expect(sql`select from nowhere`.execute(store.db)).rejects.toMatchObject({ code: '42P01' });
    for (let n = 0; n < 500; n++) await sql`select ${sql.lit(n)}`.execute(store.db);
    expect(await divide(store.db, 2)).toBe(3);
    expect((await sql`select from pg_prepared_statements`.execute(store.db)).rows.length).toBeLessThan(500);
  });
});
