// People who call as a careful client does: again and again, until there is an answer.
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '@lorepool/client';
import { Violation } from './ledger';

const RETRY_MS = 200;
const ROLES = {
  ana: 'writer',
  ben: 'writer',
  cho: 'writer',
  dev: 'approver',
  eli: 'approver',
  fay: 'reader',
};
export const POOLS = { open: { mode: 'FULL' }, gated: { mode: 'PROTECTED', required_approvals: 2 } };

/** Makes the pools and the people, and returns each one's caller. `ended` stops every retry. */
export async function assemble(deployment, ledger, ended) {
  const { url, adminToken } = deployment.address();
  const admin = createClient(url, adminToken);
  for (const [name, settings] of Object.entries(POOLS)) await admin('pool_create', { name, ...settings });

  const people = {};
  for (const [name, role] of Object.entries(ROLES)) {
    await admin('user_create', { name });
    for (const pool of Object.keys(POOLS)) await admin('member_add', { pool, user: name, role });
    const kind = role === 'approver' ? 'personal' : 'agent';
    const { token } = await admin('token_issue', { user: name, kind });
    people[name] = { name, ...callerOf(createClient(url, token), { deployment, ledger, ended }) };
  }
  return people;
}

function callerOf(client, { deployment, ledger, ended }) {
  async function persist(operation, attempt) {
    for (; ; await sleep(RETRY_MS)) {
      ended.throwIfAborted();
      try {
        return await attempt();
      } catch (error) {
        if (![429, 503].includes(error.httpStatus))
          throw new Violation('refused', `${operation} ended in ${error.code}: ${error.message}`);
        ledger.counts.retried++;
      }
    }
  }

  const read = (operation, input) => persist(operation, () => client(operation, input));

  /** A `queued` change is acknowledged, so it is not sent again: its outcome has to come by itself. */
  async function outcomeOf(change) {
    ledger.counts.acknowledged++;
    if (change.status === 'queued') ledger.counts.queued++;
    while (change.status === 'queued') {
      if (await isAbandoned(deployment, change.command_id))
        throw new Violation('lost', `${change.command_id} was acknowledged as queued, and has no job.`);
      change = await read('command_get', { id: change.command_id, wait_ms: 2000 });
    }
    return change;
  }

  return {
    read,
    /** Gives the outcome of each change in the reply. */
    async write(service, operation, input) {
      const reply = await persist(operation, () => {
        ledger.inFlight[service]++;
        return client(operation, input).finally(() => ledger.inFlight[service]--);
      });
      return Promise.all((reply.results ?? [reply]).map(outcomeOf));
    },
  };
}

/** It spares the wait for an outcome that can no longer come. */
async function isAbandoned(deployment, commandId) {
  const rows = await deployment
    .query(
      `select where not exists (select from command where id = $1 and outcome is not null)
        and not exists (select from outbox where ref = $1)`,
      [commandId],
    )
    .catch(() => []);
  return rows.length > 0;
}
