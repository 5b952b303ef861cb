import { MEMORY_STATUSES } from '@lorepool/contract/light';
import { isAnyOf, type Db, type Span } from '@lorepool/store';
import { sql } from 'kysely';
import { Holdings, type Stored } from './holdings';

/** Few enough that other requests get their turn on the embedded database. */
const LOADED_AT_ONCE = 100;
/** pgvector's binary form starts with the dimension and two spare bytes. */
const VECTOR_HEADER = 4;

/** A moment in the database: which transactions had committed, and in which life of the server. */
interface Moment {
  snapshot: string;
  server: string;
}

const NOW = sql`pg_current_snapshot()::text as snapshot, extract(epoch from pg_postmaster_start_time())::text as server`;
const IS_MEMORY = isAnyOf('memory.status', MEMORY_STATUSES);
const VERSION = sql`coalesce((select changed_by::text from search_change where memory_id = memory.id), '')`;

/**
 * A gateway's copy of the terms and vectors, as ranking in SQL reads every row of a pool. Postgres stays the truth: a
 * trigger notes the transaction that last changed each memory, and every search first takes in those it has not seen.
 */
export class SearchIndex {
  readonly holdings = new Holdings();

  private seen: Moment | undefined;
  private running: Promise<unknown> = Promise.resolve();
  private waiting: Promise<void> | undefined;

  /** It holds only the vectors that `model` made. */
  constructor(
    private readonly db: Db,
    readonly model: string,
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

  private async pass(): Promise<void> {
    const { ids, ...moment } =
      (this.seen && (await this.changedSince(this.seen))) ?? (await this.differing());
    for (let start = 0; start < ids.length; start += LOADED_AT_ONCE) {
      const batch = ids.slice(start, start + LOADED_AT_ONCE);
      const stored = await this.load(batch);
      batch.forEach((id) => this.holdings.drop(id));
      stored.forEach((memory) => this.holdings.put(memory));
    }
    this.seen = moment;
  }

  /** Undefined after a restart, as a restored or promoted server may give out the same transaction ids again. */
  private async changedSince({
    snapshot,
    server,
  }: Moment): Promise<(Moment & { ids: string[] }) | undefined> {
    const then = sql`${snapshot}::text::pg_snapshot`;
    const { rows } = await sql<Moment & { ids: string[] }>`
      select ${NOW}, array(
        select memory_id from search_change
        where changed_by >= pg_snapshot_xmin(${then}) and changed_by < pg_snapshot_xmax(pg_current_snapshot())
          and not pg_visible_in_snapshot(changed_by, ${then})) as ids`.execute(this.db);
    return rows.find((now) => now.server === server);
  }

  private async differing(): Promise<Moment & { ids: string[] }> {
    const { rows } = await sql<Moment & { versions: Record<string, string> | null }>`
      select ${NOW}, (select json_object_agg(id, ${VERSION} order by id) from memory where ${IS_MEMORY}) as versions`.execute(
      this.db,
    );
    const { snapshot = '', server = '', versions } = rows[0] ?? {};
    const { memories } = this.holdings;
    const all = new Set([...memories.keys(), ...Object.keys(versions ?? {})]);
    return { snapshot, server, ids: [...all].filter((id) => memories.get(id)?.version !== versions?.[id]) };
  }

  private async load(ids: string[]): Promise<Stored[]> {
    type Excerpt = Omit<Stored['excerpts'][number], 'vector'> & { span: Span; vector: string | null };
    const { rows } = await sql<Omit<Stored, 'excerpts'> & Excerpt>`
      select id, pool_id, visibility, author_id, status, kind, ${VERSION} as version,
        array[span_start, span_end] as span, terms, length, (
          select encode(vector_send(embedding), 'base64') from excerpt_vector
          where memory_id = memory.id and span_start = excerpt.span_start and embedded_by = ${this.model}) as vector
      from memory, lateral (select * from excerpt where memory_id = memory.id order by span_start) excerpt
      where ${isAnyOf('memory.id', ids)} and ${IS_MEMORY} order by id, span_start`.execute(this.db);

    const memories = new Map<string, Stored>();
    for (const { span, terms, length, vector, ...row } of rows) {
      const memory = memories.get(row.id) ?? { ...row, excerpts: [] };
      memory.excerpts.push({ span, terms, length, vector: vector === null ? undefined : vectorOf(vector) });
      memories.set(row.id, memory);
    }
    return [...memories.values()];
  }
}

function vectorOf(base64: string): Float32Array {
  const bytes = Buffer.from(base64, 'base64');
  const view = new DataView(bytes.buffer, bytes.byteOffset + VECTOR_HEADER);
  const vector = new Float32Array(bytes.readUInt16BE());
  for (let at = 0; at < vector.length; at++)
    vector[at] = view.getFloat32(at * Float32Array.BYTES_PER_ELEMENT);
  return vector;
}
