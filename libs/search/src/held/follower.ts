import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';

/** Few enough that other requests get their turn on the embedded database. */
const LOADED_AT_ONCE = { memories: 100, textBytes: 64 * 1024 };
/** pgvector's binary form starts with the dimension and two spare bytes. */
const VECTOR_HEADER = 4;

/** A moment in the database: which transactions had committed, and in which life of the server. */
interface Moment {
  snapshot: string;
  server: string;
}

type Changes = Moment & { ids: string[] };

const NOW = sql`pg_current_snapshot()::text as snapshot, extract(epoch from pg_postmaster_start_time())::text as server`;
/** On the table `memory`. */
export const VERSION = sql`coalesce((select changed_by::text from search_change where memory_id = memory.id), '')`;
/** On a table of vectors, for `vectorOf`. */
export const EMBEDDING = sql`encode(vector_send(embedding), 'base64')`;

/**
 * A process's copy of what it searches, as a search in SQL reads every row of a pool. Postgres stays the truth: a
 * trigger notes the transaction that last changed each memory, and every search first takes in those it has not seen.
 */
export abstract class Follower {
  private seen: Moment | undefined;
  private running: Promise<unknown> = Promise.resolve();
  private waiting: Promise<void> | undefined;

  /** `wanted` is on the table `memory`. */
  protected constructor(
    protected readonly db: Db,
    private readonly wanted: Filter,
  ) {}

  /** Resolves once it has all that was committed before the call. Callers that wait together share a pass. */
  catchUp(): Promise<void> {
    if (this.waiting !== undefined) return this.waiting;
    this.waiting = this.running.then(() => {
      this.waiting = undefined;
      return this.pass();
    });
    this.running = this.waiting.catch(() => undefined);
    return this.waiting;
  }

  /** By id, with the `VERSION` that each was loaded at. */
  protected abstract held(): ReadonlyMap<string, { version: string }>;

  /** Loads the memories that pass `filter`, then drops `ids` and holds those in one step. */
  protected abstract replace(ids: string[], filter: Filter): Promise<void>;

  private async pass(): Promise<void> {
    const { ids, ...moment } =
      (this.seen && (await this.changedSince(this.seen))) ?? (await this.differing());
    for (let start = 0; start < ids.length;) {
      const batch = await this.firstThatFit(ids.slice(start, start + LOADED_AT_ONCE.memories));
      await this.replace(batch, sql`${isAnyOf('memory.id', batch)} and ${this.wanted}`);
      start += batch.length;
    }
    this.seen = moment;
  }

  /** A long text has hundreds of vectors. */
  private async firstThatFit(ids: string[]): Promise<string[]> {
    if (ids.length === 1) return ids;
    const { rows } = await sql<{ count: number }>`
      select count(*) from (
        select sum((select octet_length(text) from memory where id = given.id)) over (order by place) as bytes
        from unnest(${ids}::text[]) with ordinality given (id, place)) so_far
      where coalesce(bytes, 0) <= ${LOADED_AT_ONCE.textBytes}`.execute(this.db);
    return ids.slice(0, Math.max(1, rows[0]?.count ?? 0));
  }

  /** Undefined after a restart, as a restored or promoted server may give out the same transaction ids again. */
  private async changedSince({ snapshot, server }: Moment): Promise<Changes | undefined> {
    const then = sql`${snapshot}::text::pg_snapshot`;
    const { rows } = await sql<Changes>`
      select ${NOW}, array(
        select memory_id from search_change
        where changed_by >= pg_snapshot_xmin(${then}) and changed_by < pg_snapshot_xmax(pg_current_snapshot())
          and not pg_visible_in_snapshot(changed_by, ${then})) as ids`.execute(this.db);
    return rows.find((now) => now.server === server);
  }

  private async differing(): Promise<Changes> {
    const { rows } = await sql<Moment & { versions: Record<string, string> | null }>`
      select ${NOW}, (select json_object_agg(id, ${VERSION} order by id) from memory where ${this.wanted}) as versions`.execute(
      this.db,
    );
    const { snapshot = '', server = '', versions } = rows[0] ?? {};
    const held = this.held();
    const all = new Set([...held.keys(), ...Object.keys(versions ?? {})]);
    return { snapshot, server, ids: [...all].filter((id) => held.get(id)?.version !== versions?.[id]) };
  }
}

export function vectorOf(base64: string): Float32Array {
  const bytes = Buffer.from(base64, 'base64');
  const view = new DataView(bytes.buffer, bytes.byteOffset + VECTOR_HEADER);
  const vector = new Float32Array(bytes.readUInt16BE());
  for (let at = 0; at < vector.length; at++)
    vector[at] = view.getFloat32(at * Float32Array.BYTES_PER_ELEMENT);
  return vector;
}
