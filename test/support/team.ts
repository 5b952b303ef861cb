import { randomUUID } from 'node:crypto';
import { createClient } from '@lorepool/client';
import { contract } from '@lorepool/contract';
import { expect, inject, test } from 'vitest';

/** Undefined in team mode where the servers cannot be had, which the set-up has said loudly. */
export const daemon = inject('daemon');
export const story = test.skipIf(daemon === undefined);

export const uniqueName = (prefix) => `${prefix}-${randomUUID().slice(0, 8)}`;

/** A client that also holds every reply to the contract. */
export function clientOf(token, { url } = daemon) {
  const call = createClient(url, token);
  return async (name, input = {}) => {
    const reply = await call(name, input);
    expect(contract[name].output.parse(reply)).toEqual(reply);
    return reply;
  };
}

/** A new pool with new people, such as `{ ana: 'writer' }`. A role of null makes an outsider. */
export async function team(mode, roles, settings = {}, at = daemon) {
  const admin = clientOf(at.adminToken, at);
  const pool = uniqueName('pool');
  await admin('pool_create', { name: pool, mode, ...settings });
  await admin('member_remove', { pool, user: 'admin' });

  const people = {};
  for (const [nickname, role] of Object.entries(roles)) {
    const name = uniqueName(nickname);
    await admin('user_create', { name });
    if (role !== null) await admin('member_add', { pool, user: name, role });
    const signIn = async (options) => {
      const { id, token } = await admin('token_issue', { user: name, ...options });
      return personOf({ name, token, tokenId: id, call: clientOf(token, at) }, pool);
    };
    const [person, agent] = [
      await signIn({ kind: 'personal' }),
      await signIn({ kind: 'agent', label: 'editor' }),
    ];
    people[nickname] = { ...person, agent, signIn };
  }
  return { admin, pool, setMode: (next) => admin('pool_update', { pool, mode: next }), ...people };
}

function personOf(person, pool) {
  const { call } = person;
  return {
    ...person,
    remember: (text, more) => call('remember', { pool, text, wait_ms: 60_000, ...more }),
    recall: async (query, more) => (await call('recall', { pool, query, ...more })).results,
    texts: async (more) =>
      (await call('memory_list', { pool, ...more })).memories.map(({ text }) => text).sort(),
    memory: async (id) => (await call('memory_get', { id })).memory,
    proposal: async (id) => (await call('proposal_get', { id })).proposal,
    /** The open conflicts, once nothing is left to check. */
    async conflicts(more) {
      await expect.poll(async () => (await call('conflict_check', { pool })).unchecked).toBe(0);
      return (await call('conflict_check', { pool, ...more })).conflicts;
    },
  };
}

/** The error that a call ends in. */
export function refusal(promise) {
  return promise.then(
    (reply) => expect.unreachable(`It was not refused: ${JSON.stringify(reply)}`),
    (error) => ({ status: error.httpStatus, code: error.code, message: error.message, hint: error.hint }),
  );
}

/** Makes something that is about to expire. On a busy machine the time may pass before the daemon reads it. */
export async function expiringSoon(make, inMs = 2000) {
  try {
    return await make(new Date(Date.now() + inMs).toISOString());
  } catch (error) {
    if (inMs > 30_000 || !error.message.includes('in the past')) throw error;
    return expiringSoon(make, 2 * inMs);
  }
}

export const sidesOf = ({ a, b }) => [a.id, b.id];
