// One statement of a conversation, stored as a private draft or taken back.
import type { StatedKind } from '@lorepool/contract';
import { findActiveTwin, findRetiredTwin, type MemoryRow } from '@lorepool/memories';
import { routeOfRemember } from '@lorepool/policy';
import type { Outcome, Row } from '@lorepool/store';
import { linkCapture } from '../commits/linking';
import { pendingPublication } from '../conversations/captured';
import { wasErased } from '../forgetting/marks';
import { findMemory } from '../lookups';
import { forgetGiven } from '../news/readers';
import type { Work } from '../pipeline/command';
import { carryOut, contentFrom, routed, type RoutedChange } from './carry-out';

interface Place {
  conversation: string;
  statementHash: string;
  as_of: string;
  turn_started_at?: string;
  work_tree?: string;
}
type Said = Place & { text: string; kind: StatedKind; textHash: string };
export type CaptureStep = Said | (Place & { text?: undefined; textHash: null });

type Earlier = Row<'capture'> | undefined;

const TAKEN_BACK = 'The conversation took it back.';

export async function applyCapture(work: Work, step: CaptureStep): Promise<Outcome> {
  const { db, access, pool } = work;
  routeOfRemember(access, pool.id, true);
  const { conversation, statementHash, textHash } = step;
  const place = { personId: access.actor.id, poolId: pool.id, conversation, statementHash };
  const capturedAt = new Date(step.as_of);
  const earlier = await db
    .selectFrom('capture')
    .selectAll()
    .where((is) => is.and(place))
    .executeTakeFirst();
  if (earlier && (earlier.textHash === textHash || earlier.capturedAt > capturedAt))
    return unchanged(earlier);

  const maker = earlier?.made || step.text !== undefined ? earlier : await findMaker(work, statementHash);
  const made = maker?.made && maker.memoryId ? await findMemory(work, maker.memoryId) : undefined;
  const draft = made?.status === 'active' && !(await isProposed(work, made)) ? made : undefined;
  // What its person has published, edited or discarded is no longer the conversation's to change.
  const isSettled = made !== undefined && draft === undefined && earlier?.textHash !== null;
  // The conversation needs no news of its own doing.
  if (draft)
    await forgetGiven(db, { tokenId: access.actor.token.id, conversations: [conversation] }, draft.id);

  const outcome =
    step.text === undefined
      ? await takeBack(work, earlier, draft)
      : isSettled && step.kind !== 'handoff'
        ? unchanged(earlier)
        : await store(work, step, earlier, draft);
  const memoryId = outcome.memoryId ?? null;
  const state = {
    textHash,
    capturedAt,
    turnStartedAt: step.turn_started_at === undefined ? null : new Date(step.turn_started_at),
    workTree: step.work_tree ?? null,
    memoryId,
    made: outcome.status === 'stored' || memoryId === made?.id,
  };
  await db
    .insertInto('capture')
    .values({ ...place, ...state })
    .onConflict((conflict) => conflict.constraint('capture_pkey').doUpdateSet(state))
    .execute();
  if (step.text !== undefined && step.kind !== 'handoff')
    await linkCapture(work, capturedAt, state.turnStartedAt);
  return outcome;
}

/** A resumed conversation takes back what it said under its old id. */
function findMaker({ db, access, pool }: Work, statementHash: string): Promise<Earlier> {
  return db
    .selectFrom('capture')
    .selectAll()
    .where((is) => is.and({ personId: access.actor.id, poolId: pool.id, statementHash, made: true }))
    .where('textHash', 'is not', null)
    .orderBy('capturedAt', 'desc')
    .executeTakeFirst();
}

async function isProposed({ db }: Work, { id }: MemoryRow): Promise<boolean> {
  const memory = db.selectFrom('memory').select(pendingPublication.as('proposalId')).where('id', '=', id);
  return (await memory.executeTakeFirstOrThrow()).proposalId !== null;
}

async function takeBack(work: Work, earlier: Earlier, draft: MemoryRow | undefined): Promise<Outcome> {
  if (draft === undefined) return unchanged(earlier);
  return carryOut(
    work,
    routed(work, 'private', { action: 'invalidate', targets: [draft], reason: TAKEN_BACK }),
  );
}

async function store(
  work: Work,
  said: Said,
  earlier: Earlier,
  draft: MemoryRow | undefined,
): Promise<Outcome> {
  if (await wasErased(work, said.text)) return unchanged(earlier);
  const change = routed(work, 'private', {
    action: draft ? 'supersede' : 'add',
    targets: draft ? [draft] : [],
    addition: { content: contentFrom(work, said), passages: work.passages },
  });
  const known = earlier === undefined ? await findKnown(work, change, said.text) : undefined;
  return known ? { status: 'duplicate', memoryId: known.id } : carryOut(work, change);
}

/** A resumed conversation says everything again under a new id, also what its person has since settled. */
async function findKnown({ db }: Work, change: RoutedChange, text: string): Promise<MemoryRow | undefined> {
  const active =
    (await findActiveTwin(db, change)) ?? (await findActiveTwin(db, { ...change, visibility: 'shared' }));
  if (active) return active;
  const retired = await findRetiredTwin(db, change, text);
  const stillSaid =
    retired &&
    (await db
      .selectFrom('capture')
      .select('memoryId')
      .where('memoryId', '=', retired.id)
      .where('made', '=', true)
      .where('textHash', 'is not', null)
      .executeTakeFirst());
  return stillSaid && retired;
}

function unchanged(earlier: Earlier): Outcome {
  return { status: 'duplicate', memoryId: earlier?.memoryId ?? undefined };
}
