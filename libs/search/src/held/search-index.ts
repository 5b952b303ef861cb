import { MEMORY_STATUSES } from '@lorepool/contract/light';
import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';
import { EMBEDDING, Follower, vectorOf, VERSION } from './follower';
import { Holdings, type Stored } from './holdings';

type Excerpt = Omit<Stored['excerpts'][number], 'vector'> & { vector: string | null };

/** Recall's terms and vectors, in a gateway's memory. */
export class SearchIndex extends Follower {
  readonly holdings = new Holdings();

  /** It holds only the vectors that `model` made. */
  constructor(
    db: Db,
    private readonly model: string,
  ) {
    super(db, isAnyOf('memory.status', MEMORY_STATUSES));
  }

  protected held(): Holdings['memories'] {
    return this.holdings.memories;
  }

  protected async replace(ids: string[], filter: Filter): Promise<void> {
    const { rows } = await sql<Omit<Stored, 'excerpts'> & Excerpt>`
      select id, pool_id, visibility, author_id, status, kind, ${VERSION} as version,
        array[span_start, span_end] as span, terms, length, (
          select ${EMBEDDING} from excerpt_vector
          where memory_id = memory.id and span_start = excerpt.span_start and embedded_by = ${this.model}) as vector
      from memory, lateral (select * from excerpt where memory_id = memory.id order by span_start) excerpt
      where ${filter} order by id, span_start`.execute(this.db);

    const memories = new Map<string, Stored>();
    for (const { span, terms, length, vector, ...row } of rows) {
      const memory = memories.get(row.id) ?? { ...row, excerpts: [] };
      memory.excerpts.push({ span, terms, length, vector: vector === null ? undefined : vectorOf(vector) });
      memories.set(row.id, memory);
    }
    for (const id of ids) this.holdings.drop(id);
    for (const memory of memories.values()) this.holdings.put(memory);
  }
}
