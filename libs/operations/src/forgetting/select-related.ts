// What goes with one memory or proposal, and what stays.
import { LoreError, type Output } from '@lorepool/contract';
import { isAnyOf } from '@lorepool/store';
import { sql } from 'kysely';
import type { Reader } from '../call';
import { findMemory, findProposal } from '../lookups';
import {
  findFollowers,
  idsOf,
  IS_UNAPPROVED,
  isDraft,
  isShared,
  loadEntries,
  type Entry,
  type Selection,
} from './selection';

type Kept = Output<'memory_erase'>['kept'];
type Start = Pick<Selection, 'poolId' | 'entries' | 'proposalIds'>;

export async function findErasable(reader: Reader, id: string): Promise<Start> {
  const { db, access } = reader;
  if (!id.startsWith('prop_')) {
    const memory = await findMemory(reader, id);
    access.require('erase', 'Memory', memory);
    return { poolId: memory.poolId, entries: [memory], proposalIds: [] };
  }
  const proposal = await findProposal(reader, id);
  access.require('erase', 'Proposal', proposal);
  if (proposal.status === 'approved') {
    throw new LoreError('proposal_closed', `${id} is approved, so its text is a memory now.`, {
      hint: "Erase that memory. The proposal's changes have its id.",
    });
  }
  const drafts = sql<boolean>`id in (select draft_id from proposal_change where proposal_id = ${id})`;
  return {
    poolId: proposal.poolId,
    entries: await loadEntries(db, proposal.poolId, drafts),
    proposalIds: [id],
  };
}

export async function selectRelated(
  reader: Reader,
  start: Start,
  keepHistory: boolean,
): Promise<{ selection: Selection; kept: Kept }> {
  const { db, access } = reader;
  const { poolId } = start;
  const texts = new Set(start.entries.map(({ textHash }) => textHash));
  // Erasing a private note or a draft never takes from the team.
  const takesShared = start.entries.some(isShared);
  const authors = new Set([
    access.actor.id,
    ...start.entries.filter(isDraft).map(({ authorId }) => authorId),
  ]);
  const mayTake = (entry: Entry): boolean =>
    isDraft(entry)
      ? authors.has(entry.authorId) && access.can('erase', 'Proposal', entry)
      : access.can('erase', 'Memory', entry) && (takesShared || !isShared(entry));

  const chosen = new Map(start.entries.map((entry) => [entry.id, entry]));
  const kept = new Map<string, Kept[number]['relation']>();
  for (let latest = start.entries; latest.length > 0;) {
    const related = (await findCopiesAndForebears(reader, poolId, latest)).filter(
      ({ id }) => !chosen.has(id),
    );
    latest = [];
    for (const entry of related) {
      const isCopy = texts.has(entry.textHash);
      // An earlier version that is in force again is no mere history.
      const isWanted = isCopy || (!keepHistory && entry.status !== 'active');
      if (isWanted && mayTake(entry)) latest.push(entry);
      else if (!isDraft(entry)) kept.set(entry.id, isCopy ? 'copy' : 'earlier_version');
    }
    for (const entry of latest) chosen.set(entry.id, entry);
  }

  const entries = [...chosen.values()];
  for (const id of await findLaterVersions(reader, idsOf(entries)))
    if (!chosen.has(id) && !kept.has(id)) kept.set(id, 'later_version');
  return {
    selection: { ...start, entries, followers: await findFollowers(db, poolId, entries) },
    kept: [...kept].map(([id, relation]) => ({ id, relation })),
  };
}

/** Never another person's private memory or draft of one. */
function findCopiesAndForebears({ db, access }: Reader, poolId: string, entries: Entry[]): Promise<Entry[]> {
  const hashes = entries.map(({ textHash }) => textHash);
  // What a draft would have replaced is not its history.
  const memoryIds = idsOf(entries.filter((entry) => !isDraft(entry)));
  return loadEntries(
    db,
    poolId,
    sql`(${access.filter('read', 'Memory', 'memory')} or (${IS_UNAPPROVED} and (visibility = 'shared' or author_id = ${access.actor.id})))
      and (${isAnyOf('textHash', hashes)}
        or id = any(array(select predecessor_id from succession where ${isAnyOf('successorId', memoryIds)})))`,
  );
}

async function findLaterVersions({ db, access }: Reader, ids: string[]): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    with recursive line (id) as (
      select id from memory where ${isAnyOf('id', ids)}
      union
      select memory.id from line join succession on predecessor_id = line.id join memory on memory.id = successor_id
      where ${access.filter('read', 'Memory', 'memory')})
    select id from line order by id`.execute(db);
  return idsOf(rows);
}
