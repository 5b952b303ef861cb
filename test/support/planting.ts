// Puts a word into lorepool through every way in.
import { expect } from 'vitest';
import { importFiles, upload } from './batches';
import { INTERVAL } from './statements';

/** As `ana`, an owner of a FULL pool; `ben` is an approver. Returns the ids to erase. */
export async function plant({ pool, setMode, ana, ben }, word) {
  const filing = {
    title: `About ${word}`,
    tags: [word],
    key: `${word}-key`,
    scope: { service: word },
    source: { repo: word, path: `${word}.md` },
    paths: [`src/${word}/**`],
  };
  const reason = `Because of ${word}.`;
  const change = (name, { id }, more) => ana.call(name, { id, reason, wait_ms: 60_000, ...more });

  // A history, with an entity and a relation in it.
  const first = await ana.remember(`The billing service depends on ${word}.`, filing);
  const second = await change('fact_supersede', first, {
    text: `The billing service stores invoices in ${word}.`,
  });
  await change('fact_invalidate', second);
  await change('fact_reactivate', second);
  await ben.call('report_feedback', { id: second.id, verdict: 'wrong', reason });
  await ana.agent.recall('billing service');

  // A conflict with a memory that stays, dismissed.
  await ben.remember(INTERVAL[0]);
  const rival = await ana.remember(`${INTERVAL[1]} Ask ${word}.`);
  await ana.call('conflict_dismiss', { id: rival.conflicts[0].id, reason });

  const note = await ana.remember(`Our mascot is called ${word}.`, { private: true });
  const published = await ana.call('publish', { id: note.id });
  const observed = await ana.agent.call('observe', { pool, text: `We decided to use ${word} for payroll.` });
  expect(observed.results).toHaveLength(1);

  const item = {
    text: `Tomatoes grow in ${word}.`,
    front_matter: JSON.stringify({ [word]: word }),
    row_id: word,
  };
  await importFiles(ana, pool, { [`${word}.md`]: [item], 'other.md': ['Chess club meets upstairs.'] });
  await importFiles(ana, pool, {
    [`${word}.md`]: [{ ...item, text: `Tomatoes grow in ${word} each June.` }],
  });
  await upload(ana, pool, { 'abandoned.md': [`Tomatoes grow in ${word} each June.`] });

  const commit = {
    commit: 'a'.repeat(40),
    message: `Move to ${word}`,
    author: word,
    authored_at: '2026-03-01',
  };
  await ana.call('commit_record', {
    pool,
    repo: word,
    commits: [{ ...commit, files: [`${word}.ts`], marks: [word] }],
  });
  const file = {
    path: `${word}.ts`,
    text: `function ${word}() {}\n`,
    chunks: `1 1 ${word}`,
    definitions: `1 1 ${word}`,
  };
  await ana.call('code_update', { pool, repo: word, files: [file], last: true });

  await setMode('PROTECTED');
  const approved = await ana.remember(`Visitors wear ${word} badges.`);
  await ben.call('proposal_approve', { id: approved.proposal_id, reason });
  const rejected = await ana.remember(`Bicycles go behind ${word}.`, filing);
  await ben.call('proposal_reject', { id: rejected.proposal_id, reason });
  await ben.call('fact_supersede', { id: second.id, text: 'The billing service is retired.', reason });
  const pending = await importFiles(ana, pool, { 'pending.md': [`The projector needs ${word}.`] });
  await setMode('FULL');

  const { memories } = await ana.call('memory_list', { pool });
  const planted = memories.filter(({ text }) => text.includes(word));
  expect(planted.map(({ id }) => id)).toEqual(expect.arrayContaining([second.id, rival.id, published.id]));
  return [...planted.map(({ id }) => id), rejected.proposal_id, pending.proposal_id];
}

/** Where `plant` must have put it, or a search that finds nothing afterwards would prove nothing. */
export const PLANTED_IN = [
  'code_chunk',
  'code_file',
  'code_index',
  'code_version',
  'commit_version',
  'conflict',
  'excerpt',
  'feedback',
  'governed_path',
  'import_file',
  'import_line',
  'import_step',
  'imported_memory',
  'memory',
  'mention',
  'passage',
  'pg_stats',
  'proposal_change',
  'relation',
  'status_change',
  'vote',
];
