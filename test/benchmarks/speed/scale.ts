// npm run bench:scale [-- COUNT]    One pool of 200,000 memories on Postgres. docs/speed.md has the method.
import { gistOf, openField, rankMemories, SearchIndex } from '@lorepool/search';
import { openPostgres, toVector } from '@lorepool/store';
import { sql } from 'kysely';
import { temporaryFolder } from '../../support/processes';
import { startServers } from '../../support/servers';
import { median } from '../median';
import { gigabytes, residentBytes } from '../memory';
import { idleQueries, memories, writes } from './corpus';
import { fill, TURN, withModels } from './fill';
import { serve } from './served';
import { timesOf } from './timing';

const COUNT = Number(process.argv[2] ?? 200_000);
const SEEDS = 2000;
const NOISES = 997;
const [ASKED, NEAREST] = [50, 10];

/**
 * Each copy has a seed's text and terms. Its vectors are twice the seed's, plus another seed's and noise, so they
 * cluster by topic as real ones do, and a hundred of them lie close together.
 */
async function multiply(db) {
  const blend = (table, dimensions) => `l2_normalize(own.embedding + own.embedding + (
    select embedding from ${table} where memory_id = other_id order by span_start limit 1) + (
    select l2_normalize(subvector(direction, 1, ${dimensions})) from noise where noise.n = copy.n % ${NOISES}))`;
  const script = `
    select setseed(0.5);
    create temporary table noise as select n, (
      select array_agg(random_normal()) from generate_series(1, 768) where n = n)::vector as direction
    from generate_series(0, ${NOISES - 1}) n;
    create index on noise (n);
    create temporary table copy as select n, 'mem_copy' || lpad(n::text, 18, '0') as id, seed.id as seed_id, other.id as other_id
    from (select n, 1 + floor(random() * ${SEEDS}) as other_seq from generate_series(${SEEDS + 1}, ${COUNT}) n) drawn
      join memory seed on seed.seq = 1 + n % ${SEEDS} join memory other on other.seq = other_seq;
    insert into memory select (json_populate_record(seed, json_build_object('id', copy.id, 'seq', n, 'text_hash', copy.id))).*
      from copy join memory seed on seed.id = seed_id;
    insert into excerpt select id, span_start, span_end, terms, length from copy join excerpt on memory_id = seed_id;
    insert into excerpt_vector select id, span_start, ${blend('excerpt_vector', 768)}
      from copy join excerpt_vector own on memory_id = seed_id;
    insert into passage (memory_id, model, span_start, span_end, embedding, identifiers, shape, names_occasion)
      select id, model, span_start, span_end, ${blend('passage', 384)}, identifiers, shape, names_occasion
      from copy join passage own on memory_id = seed_id;
    update pool set last_seq = ${COUNT}`;
  await db.connection().execute(async (one) => {
    for (const statement of script.split(';')) await sql.raw(statement).execute(one);
  });
  await sql`vacuum analyze`.execute(db);
}

/** Of each query's nearest by pgvector's exact scan, the share that the index returns. Keywords are left out. */
async function trueNeighbours(db, searcher) {
  const everything = { filter: sql`true`, admits: () => true, isNarrowed: false };
  const field = await openField(db, new SearchIndex(db, searcher.id), everything);
  let found = 0;
  const scans = [];
  for (const query of idleQueries.slice(0, ASKED)) {
    const vector = await searcher.embed(gistOf(query), TURN);
    const meaning = { model: searcher.id, vector, of: 'excerpts' };
    const ranked = await rankMemories(field, { query: '', meaning, limit: NEAREST });
    const start = performance.now();
    const { rows } = await sql`
      select memory_id from excerpt_vector order by embedding <=> ${toVector(vector)}::vector limit ${NEAREST}`.execute(
      db,
    );
    scans.push(performance.now() - start);
    found += rows.filter(({ memoryId }) => ranked.some(({ id }) => id === memoryId)).length;
  }
  const scan = median(scans);
  console.log(
    `true neighbours returned: ${found} of ${ASKED * NEAREST}; an exact scan takes ${scan.toFixed(0)} ms`,
  );
}

function tell(measure, times) {
  const at = (share) =>
    times.toSorted((one, other) => one - other)[Math.floor(share * (times.length - 1))].toFixed(0);
  console.log(`${measure}: median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`);
}

async function throughDaemon({ postgresUrl, natsUrl }) {
  const start = performance.now();
  const daemon = await serve(temporaryFolder(), ['--database-url', postgresUrl, '--nats-url', natsUrl]);
  try {
    console.log(`start of a daemon with every service: ${((performance.now() - start) / 1000).toFixed(0)} s`);
    await timesOf(memories(50), daemon.recall);
    tell('recall over MCP', await timesOf(idleQueries, daemon.recall));
    tell(
      'with a filter that all pass',
      await timesOf(memories(30), (query) => daemon.recall(query, { kind: 'note' })),
    );
    tell(
      'remember with its comparison',
      await timesOf(writes.slice(0, 30), (text) => daemon.remember(text, 60_000)),
    );
    tell('remember with wait_ms 0', await timesOf(writes.slice(30), (text) => daemon.remember(text)));
    console.log(`memory with the models: ${gigabytes(await residentBytes(daemon.pid))}`);
  } finally {
    await daemon.stop();
  }
}

const servers = await startServers();
const { db, close } = await openPostgres(servers.postgresUrl);
try {
  await withModels('mpnet', async (models) => {
    await fill(db, models, memories(SEEDS));
    await multiply(db);
    const { rows } =
      await sql`select count(*), pg_database_size(current_database()) as bytes from memory`.execute(db);
    console.log(`${rows[0].count} memories in ${gigabytes(rows[0].bytes)} of Postgres`);
    await trueNeighbours(db, models.searcher);
  });
  await throughDaemon(servers);
} finally {
  await close();
  await servers.stop();
}
process.exit();
