// Tells an agent, once, what has become of what it read and wrote.
import {
  contract,
  describeFault,
  QUOTED_DATA_NOTICE,
  type Change,
  type OperationName,
} from '@lorepool/contract';
import { Access, loadActor } from '@lorepool/policy';
import { sql } from 'kysely';
import type { Call, Handler, Reader } from '../call';
import { findDisputes } from './disputes';
import { glance, type Glance } from './glance';
import { findLateWrites, recordUntold, untoldOf } from './late-writes';
import type { Piece } from './piece';
import { listenerOf, recordGiven, type Listener } from './readers';
import { findReports } from './reports';
import { findRetirements } from './retirements';
import { seenIn } from './sightings';

/** It leaves room for the result itself. The rest comes next time. */
const MOST_CHARACTERS = 4000;
const MORE = 'More news comes with the next prompt or tool result.';

export const updatesTake: Handler<'updates_take'> = async (call, { conversation }) => {
  const { news } = await listen(call, conversation, await glance(call, conversation), []);
  return { text: news.length === 0 ? '' : [`News from lorepool. ${QUOTED_DATA_NOTICE}`, ...news].join('\n') };
};

/** Adds the news to a tool's notices, and records what its result shows. */
export async function withNews<Result extends object>(
  call: Call,
  name: OperationName,
  input: object,
  run: () => Promise<Result>,
): Promise<Result> {
  const { wantsNews = call.access.actor.token.kind === 'agent' } = call;
  const { conversation }: { conversation?: string } = name === 'context' ? input : {};
  if (!contract[name].tool || (!wantsNews && conversation === undefined)) return run();

  // The call itself succeeds all the same, and may have committed.
  const putOff = (error: unknown): undefined => {
    call.log(`News for an agent was put off: ${describeFault(error)}`);
  };
  // A recall makes no news and waits for its model, so the database looks meanwhile.
  const [result, early] = await Promise.all([
    run(),
    name === 'recall' ? glance(call).catch(putOff) : undefined,
  ]);

  let news: string[] = [];
  try {
    const { sightings, changes } = seenIn(result);
    // A reply that nobody reads settles nothing.
    await recordUntold(call, call.hasHungUp?.() ? changes.filter(untoldOf) : changes);
    const seen = early ?? (await glance(call, conversation));
    // A hook shows the block alone, so its news waits for the prompt.
    const heard = await listen(
      call,
      conversation,
      conversation === undefined ? seen : { ...seen, leads: {} },
      changes,
    );
    news = heard.news;
    const recording = recordGiven(call, heard.listener, sightings).catch(putOff);
    if (name !== 'recall') await recording;
  } catch (error) {
    putOff(error);
  }
  if (news.length === 0) return result;
  const { notices = [] }: { notices?: string[] } = result;
  return { ...result, notices: [...new Set([QUOTED_DATA_NOTICE, ...notices, ...news])] };
}

async function listen(
  call: Call,
  conversation: string | undefined,
  { lastConversation, leads }: Glance,
  own: Change[],
): Promise<{ listener: Listener; news: string[] }> {
  const listener = await listenerOf(call.db, call.access.actor.token.id, conversation, lastConversation);
  return {
    listener,
    news: Object.values(leads).some(Boolean) ? await takeNews(call, listener, own, leads) : [],
  };
}

function takeNews(
  { db, hasHungUp }: Call,
  listener: Listener,
  own: Change[],
  leads: Glance['leads'],
): Promise<string[]> {
  return db.transaction().execute(async (trx) => {
    await sql`select pg_advisory_xact_lock(hashtext(${listener.tokenId}))`.execute(trx);
    // News is of every pool, and the call may have waited since its token was read.
    const actor = await loadActor(trx, 'id', listener.tokenId);
    if (actor === undefined) return [];
    const access = new Access(actor);
    const pieces = await findPieces({ db: trx, access }, listener, own, leads);
    // News is told once, so it waits for a caller who is still there.
    if (hasHungUp?.()) return [];
    let characters = 0;
    const told = pieces.filter(({ text }) => {
      const fits = text === undefined || characters < MOST_CHARACTERS;
      characters += text?.length ?? 0;
      return fits;
    });
    for (const piece of told) await piece.markTold();
    await recordGiven({ db: trx, access }, listener, seenIn(told.map(({ shows }) => shows)).sightings);
    return [...told.flatMap(({ text }) => text ?? []), ...(told.length < pieces.length ? [MORE] : [])];
  });
}

async function findPieces(
  reader: Reader,
  listener: Listener,
  own: Change[],
  leads: Glance['leads'],
): Promise<Piece[]> {
  const late = leads.lateWrites ? await findLateWrites(reader) : [];
  const known = [...own, ...late.map(({ shows }) => shows)];
  // A conflict that is told with its write must be marked as told, even one that came after the glance.
  const disputes = leads.disputes === true || late.some(({ shows }) => shows.conflicts.length > 0);
  return [
    ...(leads.retirements ? await findRetirements(reader, listener, known) : []),
    ...late,
    ...(disputes ? await findDisputes(reader, listener, known) : []),
    ...(leads.reports ? await findReports(reader) : []),
  ];
}
