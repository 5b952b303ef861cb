import {
  chooseCandidates,
  globsAreApart,
  scopesDiffer,
  statementsOf,
  type Statement,
  type Text,
} from '@lorepool/detect';
import type { MemoryRow, Passage } from '@lorepool/memories';
import { isAnyOf, type Db } from '@lorepool/store';
import type { Claim } from './claim-index';
import type { Parts } from './parts';
import { shortlist, type Hit } from './shortlist';

/** Bounds the judge's time on a very long text. Every sentence's nearest goes before any second nearest. */
const MOST_PAIRS_PER_GROUP = 400;

export interface Candidate {
  other: MemoryRow;
  statement: Statement;
  /** The sentence of the new text that it is near to. */
  own: Statement;
}

export interface Search {
  subject: Text & { paths?: string[] };
  passages: Passage[];
  authorId: string;
  /** Whose private memories may be read now. */
  personId: string;
  /** Which of the live memories and drafts it is compared with. */
  meets: (other: Claim) => boolean;
  nearest?: number;
}

export interface Found {
  candidates: Candidate[];
  /** The other people who have a private memory near it. No text of theirs was loaded, so it took no time. */
  others: Set<string>;
}

/**
 * Each sentence's nearest. The shared memories, each person's private ones, the author's proposals and
 * the others' each have their own limit, so none crowds out another.
 */
export async function findCandidates({ db, claims: index }: Parts, search: Search): Promise<Found> {
  await index.catchUp();
  // The detector would pass over other scopes, but by then they would have used up the candidates.
  const claims = [...index.claims.values()].filter(
    (claim) => search.meets(claim) && !scopesDiffer(search.subject.scope, claim.scope),
  );
  const ownStatements = statementsOf(search.subject);
  const loaded = new Map<string, { other: MemoryRow; statements: Statement[] }>();
  const byGroup = new Map<string, (Candidate & Hit & { turn: number })[]>();
  const others = new Set<string>();

  for (const passage of search.passages) {
    const own = statementAt(ownStatements, passage.spanStart);
    if (!own?.asserted) continue;
    const hits: Hit[] = [];
    for (const hit of await shortlist(claims, passage, search.authorId)) {
      if (hit.privateTo === null || hit.privateTo === search.personId) hits.push(hit);
      else others.add(hit.privateTo);
    }
    const missing = hits.map(({ memoryId }) => memoryId).filter((id) => !loaded.has(id));
    for (const other of await loadMemories(db, missing))
      loaded.set(other.id, { other, statements: statementsOf(other) });

    const neighbours = hits.flatMap((hit) => {
      const memory = loaded.get(hit.memoryId);
      const statement = memory && statementAt(memory.statements, hit.spanStart);
      const meets = statement && !globsAreApart(search.subject.paths ?? [], memory.other.paths);
      return meets ? [{ ...hit, other: memory.other, statement, own }] : [];
    });
    for (const group of new Set(hits.map((hit) => hit.group))) {
      const chosen = chooseCandidates(
        own,
        neighbours.filter((near) => near.group === group),
        search.nearest,
      );
      byGroup.set(group, [...(byGroup.get(group) ?? []), ...chosen.map((pair, turn) => ({ ...pair, turn }))]);
    }
  }
  const candidates = [...byGroup.values()].flatMap((pairs) =>
    pairs
      .sort((one, other) => one.turn - other.turn || other.closeness - one.closeness)
      .slice(0, MOST_PAIRS_PER_GROUP),
  );
  return { candidates, others };
}

async function loadMemories(db: Db, ids: string[]): Promise<MemoryRow[]> {
  return ids.length === 0 ? [] : db.selectFrom('memory').selectAll().where(isAnyOf('id', ids)).execute();
}

function statementAt(statements: Statement[], at: number): Statement | undefined {
  return statements.findLast(({ offset }) => offset <= at);
}
