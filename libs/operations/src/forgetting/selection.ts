import { MEMORY_STATUSES } from '@lorepool/contract';
import { isAnyOf, textHashOf, type Db, type Filter, type Route, type Row } from '@lorepool/store';
import { sql } from 'kysely';
import { recordedMessage } from '../commits/content';

const COLUMNS = ['id', 'poolId', 'authorId', 'visibility', 'status', 'textHash', 'proposalId'] as const;

/** A memory or a draft, without its text. */
export type Entry = Pick<Row<'memory'>, (typeof COLUMNS)[number]>;

/** All that is to be erased in one pool. */
export interface Selection {
  poolId: string;
  /** These are kept from coming back. */
  entries: Entry[];
  /** Drafts that go only because they repeat or edit one of those. Their author may send them again. */
  followers: Entry[];
  /** Proposals that go as a whole, even if they have no draft. */
  proposalIds: string[];
}

export const idsOf = (rows: { id: string }[]): string[] => rows.map(({ id }) => id);
export const allIdsOf = ({ entries, followers }: Selection): string[] => idsOf([...entries, ...followers]);

export const isDraft = ({ status }: Entry): boolean => !MEMORY_STATUSES.some((known) => known === status);
export const isShared = (entry: Entry): boolean => entry.visibility === 'shared' && !isDraft(entry);

/** On the table `memory`. */
export const IS_DRAFT: Filter = sql`memory.status in ('proposed', 'discarded')`;

/** On the table `memory`. An approved draft that only repeated a memory is the team's record, and goes with that. */
export const IS_UNAPPROVED: Filter = sql`(${IS_DRAFT}
  and not exists (select from proposal where proposal.id = memory.proposal_id and proposal.status = 'approved'))`;

export function loadEntries(db: Db, poolId: string, filter: Filter): Promise<Entry[]> {
  return db
    .selectFrom('memory')
    .select(COLUMNS)
    .where('poolId', '=', poolId)
    .where('status', '<>', 'erased')
    .where(filter)
    .orderBy('id')
    .execute();
}

/** Anyone's drafts of the shared texts, and of a successor to any: that has its title, its tags and most of its words. */
export async function findFollowers(db: Db, poolId: string, entries: Entry[]): Promise<Entry[]> {
  const hashes = entries.filter(isShared).map(({ textHash }) => textHash);
  const ids = idsOf(entries);
  return loadEntries(
    db,
    poolId,
    sql`${IS_DRAFT} and not ${isAnyOf('id', ids)} and (
      (visibility = 'shared' and ${isAnyOf('textHash', hashes)})
      or id in (select successor_id from succession where ${isAnyOf('predecessorId', ids)}))`,
  );
}

/** Whose unfinished work loses a text: anyone's that would share what was shared, else only its author's. */
export function reachOf({
  entries,
}: Selection): (textHash: string, by: { personId: string; route: Route }) => boolean {
  const shared = new Set(entries.filter(isShared).map(({ textHash }) => textHash));
  const own = new Set(entries.map(({ textHash, authorId }) => `${authorId} ${textHash}`));
  return (textHash, { personId, route }) =>
    (route !== 'private' && shared.has(textHash)) || own.has(`${personId} ${textHash}`);
}

/** The hashes of the texts in a command's input, a plan or an import's item. */
export function hashesIn(holder: object | null): string[] {
  const { text, commits = [] }: { text?: string; commits?: { message: string }[] } = holder ?? {};
  return [text ?? [], commits.map(({ message }) => recordedMessage(message))].flat().map(textHashOf);
}
