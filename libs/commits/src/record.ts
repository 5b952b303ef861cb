// Sends a pool the commits that it lacks. The pool is the only memory of what was sent, so any run resumes any other.
import { randomUUID } from 'node:crypto';
import type { Client } from '@lorepool/client';
import { LIMITS, LoreError } from '@lorepool/contract/light';
import type { CommitCounts, CommitInput, Output } from '@lorepool/contract/light';
import { describeCommits, type Source } from './describe';
import { readChanges, readCommits, type Commit } from './log';
import { readMadeHere } from './made-here';
import type { Repository } from './repository';
import { trivialFiles, trivialMessage, type Triviality } from './trivial';

const READ_AT_ONCE = 1000;
/** Few, so that progress shows and an interruption loses little. A proposal takes all that it can. */
const SENT_AT_ONCE = 25;
/** Each waits 30 s for the service. */
const MOST_WAITS = 10;

export interface RecordOptions {
  pool: string | undefined;
  workTree: string | undefined;
  again?: boolean;
  dryRun?: boolean;
  onProgress?: (done: number, total: number) => void;
}

export interface Listed {
  commit: string;
  subject: string;
}

export interface RecordReport {
  pool: string;
  repo: string;
  route: Output<'commit_check'>['route'];
  dry_run: boolean;
  commits: number;
  counts: CommitCounts;
  proposal_ids: string[];
  /** Those that the pool did not know. */
  sent: Listed[];
  left_out: (Listed & { reason: Triviality | 'shallow' })[];
  notices: string[];
}

interface CommitBatch {
  pool: string;
  repo: string;
  commits: CommitInput[];
  again?: boolean;
}

/** `hashes` are oldest first. */
export async function recordCommits(
  call: Client,
  repository: Repository,
  hashes: string[],
  options: RecordOptions,
): Promise<RecordReport> {
  const { again = false, dryRun = false, workTree } = options;
  const { pool, route } = await call('commit_check', { pool: options.pool, commits: [] });
  const counts = { recorded: 0, proposed: 0, known: 0, waiting: 0, declined: 0 };
  const report: RecordReport = {
    pool,
    repo: repository.name,
    route,
    dry_run: dryRun,
    commits: hashes.length,
    counts,
    proposal_ids: [],
    sent: [],
    left_out: [],
    notices: [],
  };
  const source: Source = { repository, workTree, madeHere: await readMadeHere(repository.root) };

  const [missing, unlinked]: [string[], string[]] = [[], []];
  for (const commits of chunks(hashes, LIMITS.batchItems)) {
    const { states, linked } = await call('commit_check', { pool, commits, again });
    for (const [index, hash] of commits.entries()) {
      const state = states[index] ?? 'new';
      if (state === 'new') missing.push(hash);
      else counts[state] += 1;
      if ((state === 'known' || state === 'waiting') && source.madeHere.has(hash) && !linked.includes(hash))
        unlinked.push(hash);
    }
  }

  const wanted = await describeWorthy(source, missing, report.left_out);
  report.sent = wanted.map(({ commit, message }) => ({ commit, subject: message.split('\n', 1).join('') }));
  if (dryRun) {
    counts[route === 'proposed' ? 'proposed' : 'recorded'] = wanted.length;
    return report;
  }

  let done = 0;
  for (const commits of chunks(wanted, route === 'proposed' ? LIMITS.batchItems : SENT_AT_ONCE)) {
    options.onProgress?.(done, wanted.length);
    for (const reply of await sendInParts(call, { pool, repo: repository.name, commits, again })) {
      for (const name of Object.keys(counts) as (keyof CommitCounts)[])
        counts[name] += reply.counts?.[name] ?? 0;
      if (reply.proposal_id !== undefined) report.proposal_ids.push(reply.proposal_id);
      report.notices = [...new Set([...report.notices, ...reply.notices])];
    }
    options.onProgress?.((done += commits.length), wanted.length);
  }
  // These were sent from elsewhere, and only the work tree where they were made can link them.
  for (const commits of chunks(await describeWorthy(source, unlinked, []), SENT_AT_ONCE))
    await sendInParts(call, { pool, repo: repository.name, commits });
  return report;
}

async function describeWorthy(
  source: Source,
  hashes: string[],
  leftOut: RecordReport['left_out'],
): Promise<CommitInput[]> {
  const { root, cutOff } = source.repository;
  const stays = ({ hash, subject }: Commit, reason: Triviality | 'shallow' | undefined): boolean => {
    if (reason) leftOut.push({ commit: hash, subject, reason });
    return reason === undefined;
  };
  const described: CommitInput[] = [];
  for (const some of chunks(hashes, READ_AT_ONCE)) {
    const worded = (await readCommits(root, some)).filter((commit) =>
      stays(commit, trivialMessage(commit) ?? (cutOff.has(commit.hash) ? 'shallow' : undefined)),
    );
    const changesOf = await readChanges(
      root,
      worded.map(({ hash }) => hash),
    );
    const worthy = worded.filter((commit) =>
      stays(commit, trivialFiles(commit, changesOf(commit.hash).files)),
    );
    described.push(...(await describeCommits(source, worthy, changesOf)));
  }
  return described;
}

/** Halves a batch for as long as something on the way finds it too large. Each part is a proposal of its own. */
async function sendInParts(call: Client, batch: CommitBatch): Promise<Output<'commit_record'>[]> {
  try {
    return [await send(call, batch)];
  } catch (cause) {
    if (!(cause instanceof LoreError && cause.code === 'too_large')) throw cause;
    const [first, second] = batch.commits;
    if (second === undefined) {
      throw new LoreError(
        'too_large',
        `Commit ${first?.commit ?? ''} was refused even alone. ${cause.message}`,
        {
          hint: `The commits before it are kept. ${cause.hint}`,
          cause,
        },
      );
    }
  }
  const replies: Output<'commit_record'>[] = [];
  for (const commits of chunks(batch.commits, Math.ceil(batch.commits.length / 2)))
    replies.push(...(await sendInParts(call, { ...batch, commits })));
  return replies;
}

/** The same key asks for the same command again, until its service has answered. */
async function send(call: Client, batch: CommitBatch): Promise<Output<'commit_record'>> {
  const request = { ...batch, idempotency_key: randomUUID() };
  for (let waits = 0; waits < MOST_WAITS; waits += 1) {
    const reply = await call('commit_record', request);
    if (reply.status !== 'queued') return reply;
  }
  throw new LoreError('unavailable', 'The commits are queued, but no service has stored them yet.', {
    hint: 'Nothing is lost. Run this again later, and it goes on from there.',
  });
}

function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}
