import { IS_CLAIM, LIVE_STATUSES, NOT_ASSERTED, type MemoryRow, type Passage } from '@lorepool/memories';
import { EMBEDDING, Follower, vectorOf, VERSION } from '@lorepool/search';
import { isAnyOf, type Db, type Filter } from '@lorepool/store';
import { sql } from 'kysely';

/** No part of a unit vector is over 1, so this many steps fit 16 bits. */
export const STEPS = 32_767;

export interface Sentence extends Pick<Passage, 'spanStart' | 'shape' | 'identifiers' | 'namesOccasion'> {
  steps: Int16Array;
}

export interface Claim extends Pick<
  MemoryRow,
  'id' | 'poolId' | 'seq' | 'status' | 'visibility' | 'authorId' | 'scope'
> {
  version: string;
  sentences: Sentence[];
}

type Loaded = Omit<Claim, 'sentences'> & {
  sentences: (Omit<Sentence, 'steps'> & { vector: string })[] | null;
};

/** The asserted sentences of every live memory and draft, in the memory of a conflicts service. */
export class ClaimIndex extends Follower {
  readonly claims = new Map<string, Claim>();

  constructor(
    db: Db,
    private readonly model: string,
  ) {
    super(db, sql`${isAnyOf('memory.status', LIVE_STATUSES)} and ${IS_CLAIM}`);
  }

  protected held(): Map<string, Claim> {
    return this.claims;
  }

  protected async replace(ids: string[], filter: Filter): Promise<void> {
    const { rows } = await sql<Loaded>`
      select id, pool_id, seq, status, visibility, author_id, scope, ${VERSION} as version, (
        select json_agg(json_build_object('spanStart', span_start, 'shape', shape, 'identifiers', identifiers,
          'namesOccasion', names_occasion, 'vector', ${EMBEDDING}))
        from passage where memory_id = memory.id and model = ${this.model} and shape is distinct from ${NOT_ASSERTED}
      ) as sentences
      from memory where ${filter}`.execute(this.db);

    for (const id of ids) this.claims.delete(id);
    for (const { sentences, ...claim } of rows) {
      const held = (sentences ?? []).map(({ vector, ...sentence }) => ({
        ...sentence,
        steps: stepsOf(vector),
      }));
      this.claims.set(claim.id, { ...claim, sentences: held });
    }
  }
}

function stepsOf(base64: string): Int16Array {
  return new Int16Array(vectorOf(base64).map((value) => Math.round(value * STEPS)));
}
