// Holds a deployment at rest to what its clients were told.
import { allPages } from '@lorepool/client';
import { POOLS } from './callers';

const READERS = ['ana', 'ben', 'cho', 'fay'];

export async function audit(deployment, { people, ledger }) {
  for (const pool of Object.keys(POOLS)) {
    for (const name of READERS) await auditMemories(people[name], pool, ledger);
  }
  await auditProposals(people.dev, ledger);
  await auditRecall(people, ledger);
  await auditTables(deployment, ledger);
}

/** Each person's open conflicts, without the ids, which differ from run to run. */
export async function conflictsOf({ people }) {
  const lines = [];
  for (const pool of Object.keys(POOLS)) {
    for (const name of READERS) {
      for (const { a, b, severity, kind } of await all(
        people[name],
        'conflict_check',
        { pool },
        'conflicts',
      )) {
        const seenBy = [a, b].some(({ visibility }) => visibility === 'private') ? name : 'everyone';
        if (seenBy === name || name === 'fay')
          lines.push(`${severity} ${kind} in ${pool}, for ${seenBy}: "${a.text}" against "${b.text}"`);
      }
    }
  }
  return lines;
}

export function compareConflicts(found, calm, ledger) {
  if (calm.length === 0)
    ledger.report('conflicts', 'The calm run found none, so there is nothing to compare.');
  for (const line of new Set([...found, ...calm])) {
    const [here, there] = [found, calm].map((lines) => lines.filter((other) => other === line).length);
    if (here !== there)
      ledger.report('conflicts', `Found ${here} times, and ${there} in the calm run: ${line}`);
  }
}

async function auditMemories(person, pool, ledger) {
  const listed = await all(person, 'memory_list', { pool, status: 'all' }, 'memories');
  for (const { text, visibility } of listed) {
    const isOwn = visibility === 'private' && ledger.memories.get(text)?.owner === person.name;
    if (!isOwn && !ledger.mayBeShared.has(text)) ledger.report('shared', `${person.name} reads "${text}".`);
  }
  for (const [text, told] of ledger.memories) {
    if (told.pool !== pool || (told.owner && told.owner !== person.name)) continue;
    const copies = listed.filter((memory) => memory.text === text);
    requireOne(`The memory "${text}"`, copies, told, ledger);
  }
}

async function auditProposals(approver, ledger) {
  const listed = await all(approver, 'proposal_list', { pool: 'gated', status: 'all' }, 'proposals');
  for (const [text, told] of ledger.proposals) {
    const copies = listed.filter(({ changes }) => changes[0].memory?.text === text);
    requireOne(`The proposal "${text}"`, copies, told, ledger);
  }
}

function requireOne(what, copies, { id, status }, ledger) {
  if (copies.length > 1) ledger.report('doubled', `${what} is there ${copies.length} times.`);
  if (!copies.some((copy) => copy.id === id && copy.status === status))
    ledger.report('lost', `${what} is not there as ${id}, ${status}.`);
}

/** A memory that search has missed is as good as lost. */
async function auditRecall(people, ledger) {
  for (const [text, { id, pool, scope, owner, status }] of ledger.memories) {
    const { results } = await people[owner || 'fay'].read('recall', { pool, scope, query: text });
    if (results.some((result) => result.id === id) !== (status === 'active'))
      ledger.report('lost', `Recall is wrong about "${text}", which is ${status}.`);
  }
}

/** What no operation shows. */
async function auditTables(deployment, ledger) {
  const check = async (kind, text, values) => {
    for (const { detail } of await deployment.query(text, values)) ledger.report(kind, detail);
  };
  await check(
    'dead letter',
    `select concat(topic, ' for ', ref, ': ', last_error) as detail from outbox where dead_at is not null`,
  );
  await check('lost', `select id || ' has no outcome.' as detail from command where outcome is null`);
  await check(
    'lost',
    `select concat('"', text, '" was never compared.') as detail from memory
     where status in ('active', 'proposed') and (not checked or id in (select memory_id from private_check))`,
  );
  await check(
    'doubled',
    `select concat(count(*), ' commands were stored for ', $1::int, ' writes.') as detail from command
     where idempotency_hash is not null having count(*) > $1`,
    [ledger.keyedCommands],
  );
  await check(
    'doubled',
    `select concat(memory_id, ' became ', status, ' twice.') as detail from status_change
     group by memory_id, status having count(*) > 1`,
  );
}

async function all(person, operation, input, field) {
  const pages = await allPages((page) => person.read(operation, { ...input, ...page }));
  return pages.flatMap((page) => page[field]);
}
