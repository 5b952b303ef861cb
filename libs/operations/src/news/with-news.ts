// Tells an agent, once, what has become of what it read and wrote.
import {
  contract,
  describeError,
  QUOTED_DATA_NOTICE,
  type Change,
  type OperationName,
} from '@lorepool/contract';
import { sql } from 'kysely';
import type { Call, Handler, Reader } from '../call';
import { findDisputes } from './disputes';
import { findLateWrites, recordUntold } from './late-writes';
import type { Piece } from './piece';
import { listenerOf, recordGiven, type Listener } from './readers';
import { findReports } from './reports';
import { findRetirements } from './retirements';
import { seenIn } from './sightings';

/** It leaves room for the result itself. The rest comes next time. */
const MOST_CHARACTERS = 4000;
const MORE = 'More news comes with the next prompt or tool result.';

export const updatesTake: Handler<'updates_take'> = async (call, { conversation }) => {
  const news = await takeNews(call, await listenerOf(call.db, call.access.actor.token.id, conversation), []);
  return { text: news.length === 0 ? '' : [`News from lorepool. ${QUOTED_DATA_NOTICE}`, ...news].join('\n') };
};

/** Adds the news to a tool's notices, and records what its result shows. */
export async function withNews<Result extends object>(
  call: Call,
  name: OperationName,
  input: object,
  result: Result,
): Promise<Result> {
  const { db, access, wantsNews = access.actor.token.kind === 'agent' } = call;
  const { conversation }: { conversation?: string } = name === 'context' ? input : {};
  if (!contract[name].tool || (!wantsNews && conversation === undefined)) return result;

  let news: string[] = [];
  try {
    const listener = await listenerOf(db, access.actor.token.id, conversation);
    const { sightings, changes } = seenIn(result);
    await recordUntold(call, changes);
    // A hook shows the block alone, so its news waits for the prompt.
    if (conversation === undefined) news = await takeNews(call, listener, changes);
    await recordGiven(call, listener, sightings);
  } catch (error) {
    // The call itself has succeeded, and may have committed.
    call.log(`News for an agent was put off: ${describeError(error)}`);
  }
  if (news.length === 0) return result;
  const { notices = [] }: { notices?: string[] } = result;
  return { ...result, notices: [...new Set([QUOTED_DATA_NOTICE, ...notices, ...news])] };
}

async function takeNews({ db, access }: Reader, listener: Listener, own: Change[]): Promise<string[]> {
  // Mostly there is none, and then no lock is taken.
  if ((await findPieces({ db, access }, listener, own)).length === 0) return [];
  return db.transaction().execute(async (trx) => {
    await sql`select pg_advisory_xact_lock(hashtext(${listener.tokenId}))`.execute(trx);
    const pieces = await findPieces({ db: trx, access }, listener, own);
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

async function findPieces(reader: Reader, listener: Listener, own: Change[]): Promise<Piece[]> {
  const late = await findLateWrites(reader);
  const known = [...own, ...late.map(({ shows }) => shows)];
  return [
    ...(await findRetirements(reader, listener, known)),
    ...late,
    ...(await findDisputes(reader, listener, known)),
    ...(await findReports(reader)),
  ];
}
