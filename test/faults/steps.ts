// What people do in a scene. Each step enters in the ledger what it was told.
import { Violation } from './ledger';
import { randomFor } from './random';

export function stepsOf({ people, ledger, seed, texts, scope }) {
  const chance = (share, ...labels) => randomFor(seed, ...labels).chance(share);

  /** The dates fix which side of a pair is the earlier, whatever the order of their commits. */
  const contentOf = (text) => ({
    text,
    scope,
    as_of: `2026-01-0${texts.indexOf(text) + 1}`,
    idempotency_key: text,
  });

  async function send(person, service, operation, input, expected) {
    const [{ text }] = input.items ?? [input];
    const write = (waitMs) => person.write(service, operation, { ...input, wait_ms: waitMs });
    const changes = await write(chance(0.25, 'wait', text) ? 1000 : 0);
    ledger.keyedCommands += changes.length;
    for (const { status } of changes) {
      if (status !== expected)
        throw new Violation(
          status === 'duplicate' ? 'doubled' : 'refused',
          `"${text}" came back as ${status}.`,
        );
    }
    // As when the first reply was lost on its way.
    if (chance(0.15, 'repeat', text) && idsOf(await write(0)) !== idsOf(changes))
      throw new Violation('doubled', `"${text}" got other ids when it was sent again with its key.`);
    return changes;
  }

  function enter(text, memory, replaces) {
    ledger.memories.set(text, { ...memory, scope, status: 'active' });
    if (replaces) ledger.memories.get(replaces).status = 'superseded';
  }

  async function vote(person, operation, text) {
    const [reply] = await person.write('approvals', operation, { id: ledger.proposals.get(text).id });
    return { status: reply.proposal_status ?? reply.status, id: reply.id };
  }

  function settle(text, { status }, expected) {
    if (status !== expected) throw new Violation('lost', `A vote left "${text}" ${status}, not ${expected}.`);
    ledger.proposals.get(text).status = status;
  }

  return {
    async store(person, pool, text, { keyed, replaces, ...more } = {}) {
      if (!more.private) ledger.mayBeShared.add(text);
      const input = { pool, ...contentOf(text), ...(keyed && { key: scope.service }), ...more };
      const [{ id }] = await send(person, 'pools', 'remember', input, 'stored');
      enter(text, { id, pool, owner: more.private && person.name }, replaces);
    },

    async storeMany(person, batch) {
      for (const text of batch) ledger.mayBeShared.add(text);
      const input = { pool: 'open', items: batch.map(contentOf) };
      const changes = await send(person, 'pools', 'remember_many', input, 'stored');
      batch.forEach((text, index) => enter(text, { id: changes[index].id, pool: 'open' }));
    },

    async supersede(person, replaces, text) {
      const target = ledger.memories.get(replaces);
      if (!target.owner) ledger.mayBeShared.add(text);
      const input = { id: target.id, ...contentOf(text) };
      const [{ id }] = await send(person, 'pools', 'fact_supersede', input, 'stored');
      enter(text, { ...target, id }, replaces);
    },

    async propose(person, text, { replaces } = {}) {
      const [operation, where] = replaces
        ? ['fact_supersede', { id: ledger.memories.get(replaces).id }]
        : ['remember', { pool: 'gated' }];
      const [change] = await send(
        person,
        'approvals',
        operation,
        { ...where, ...contentOf(text) },
        'proposed',
      );
      ledger.proposals.set(text, { id: change.proposal_id, status: 'pending', replaces });
    },

    /** However often the first vote is repeated, it must not count as two. */
    async approve(text) {
      settle(text, await vote(people.dev, 'proposal_approve', text), 'pending');
      ledger.mayBeShared.add(text);
      const last = await vote(people.eli, 'proposal_approve', text);
      settle(text, last, 'approved');
      enter(text, { id: last.id, pool: 'gated' }, ledger.proposals.get(text).replaces);
    },

    async reject(text) {
      settle(text, await vote(people.eli, 'proposal_approve', text), 'pending');
      settle(text, await vote(people.dev, 'proposal_reject', text), 'rejected');
    },
  };
}

const idsOf = (changes) =>
  changes.map(({ command_id, id, proposal_id }) => [command_id, id, proposal_id]).join();
