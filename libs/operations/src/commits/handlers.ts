import { LIMITS, LoreError, notFound, type CommitCounts, type Memory } from '@lorepool/contract';
import { routeOfRemember } from '@lorepool/policy';
import { isAnyOf } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler, Reader } from '../call';
import { findPool, found } from '../lookups';
import { awaitAnswers } from '../pipeline/await-outcomes';
import { submit } from '../pipeline/submit';
import { changeView } from '../views/change';
import { loadMemories } from '../views/memories';
import { QUOTED } from '../views/shared';
import { findCommitLinks } from './links';
import { findHeld, findStates, recordsOf } from './records';

const commitRecord: Handler<'commit_record'> = async (call, input) => {
  const { id: poolId } = await findPool(call, input.pool);
  const route = routeOfRemember(call.access, poolId, false);
  const topic = route === 'proposed' ? 'propose_background' : 'commit_background';
  const submitted = await submit(call, [{ operation: 'commit_record', topic, input, poolId, route }]);
  const command = found((await awaitAnswers(call, submitted, LIMITS.answerMs))[0], 'command');
  const { status, command_id, proposal_id, masked, notices } = await changeView(call, command);
  if (status === 'refused') throw LoreError.fromBody(found(command.outcome?.error, 'command'));
  return {
    status,
    command_id,
    proposal_id,
    counts: command.outcome?.counts as CommitCounts | undefined,
    masked,
    notices,
  };
};

const commitCheck: Handler<'commit_check'> = async (call, { pool, commits, again }) => {
  const { id: poolId, name } = await findPool(call, pool);
  const route = routeOfRemember(call.access, poolId, false);
  const linked = await call.db
    .selectFrom('commitVersion')
    .select('hash')
    .where((is) => is.and({ poolId, personId: call.access.actor.id }))
    .where(isAnyOf('hash', commits))
    .where('writtenTo', 'is not', null)
    .execute();
  const states = await findStates(call, poolId, commits, again);
  return { pool: name, route, states, linked: linked.map(({ hash }) => hash) };
};

const commitGet: Handler<'commit_get'> = async (call, { pool, commit }) => {
  const { id: poolId } = await findPool(call, pool);
  const candidates = recordsOf(call, poolId, sql`starts_with(hash, ${commit.toLowerCase()})`);
  const held = (await findHeld<{ hash: string }>(call, candidates, true)).filter(
    ({ state }) => state === 'known',
  );
  if (new Set(held.map(({ hash }) => hash)).size > 1) {
    throw new LoreError('invalid_input', 'Several recorded commits start with those digits.', {
      hint: 'Give more of the hash.',
    });
  }
  const [first] = await loadMemories(
    call,
    held.slice(0, 1).map(({ id }) => id),
  );
  if (first === undefined) throw notFound('commit');
  const memory = await latestVersion(call, first);
  const links = await findCommitLinks(call, [memory.id]);
  return {
    memory,
    decisions: await loadMemories(
      call,
      links.map(({ memoryId }) => memoryId),
    ),
    notices: QUOTED,
  };
};

async function latestVersion(reader: Reader, record: Memory): Promise<Memory> {
  const laterIds = record.status === 'superseded' ? [...record.superseded_by, record.published_as ?? ''] : [];
  // Ids sort by time, which keeps a reactivated version from making a circle.
  const later = (await loadMemories(reader, laterIds)).find(
    ({ id, kind }) => kind === 'commit' && id > record.id,
  );
  return later ? latestVersion(reader, later) : record;
}

export const COMMIT_HANDLERS = {
  commit_record: commitRecord,
  commit_check: commitCheck,
  commit_get: commitGet,
};
