// One run of `lorepool index`.
import { basename } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { allPages, type Client } from '@lorepool/client';
import { LoreError, type CodeIndex } from '@lorepool/contract/light';
import { openCheckout, type Checkout } from '../checkout/checkout';
import { changeTimes, isBehind, sharesHistory } from '../checkout/history';
import { isWithin } from '../checkout/list-files';
import { chunkFile } from '../chunking/chunk-file';
import { fingerprintOf } from '../hashes';
import { formatOutline } from '../outline';
import { survey, type Progress, type Survey } from './survey';
import { Upload } from './upload';

/** Losing more files than this, and more than half, looks like another project under the same name. */
const FEW_FILES = 10;
const POLL_MS = 1000;
const STALLED_POLLS = 180;

export interface SyncOptions {
  pool?: string;
  repo?: string;
  branch?: string;
  private?: boolean;
  force?: boolean;
  dryRun?: boolean;
  wait?: boolean;
}

export interface SyncReport extends Pick<Survey, 'skipped' | 'masked'> {
  /** `waiting`: an earlier proposal is pending, so nothing was sent. */
  status: 'stored' | 'proposed' | 'waiting' | 'dry_run';
  repo: string;
  branch: string | null;
  proposal_id: string | null;
  index: CodeIndex | null;
  added: string[];
  changed: string[];
  removed: string[];
  unchanged: number;
  /** Files with a syntax error, which went in by paragraph. */
  unparsed: string[];
  /** Of the files that were read. */
  fingerprint: string;
}

export async function syncIndex(
  call: Client,
  path: string,
  options: SyncOptions,
  progress: Progress,
): Promise<SyncReport> {
  const checkout = await openCheckout(path, options);
  const { branch, commit } = checkout;
  const repo = options.repo ?? (await indexedName(call, options.pool, checkout));
  const target = { pool: options.pool, repo, branch, private: options.private };
  const pages = await allPages(({ cursor }) => call('code_manifest', { ...target, cursor }));
  const [{ index }] = pages;
  const indexed = new Map(pages.flatMap(({ files }) => files.map((file) => [file.path, file.hash])));
  if (index && !options.force && (await isBehind(checkout, index))) throw behind(index);

  const found = await survey(checkout, indexed, progress);
  if (!options.force) requireSameProject(checkout, indexed, found);
  const paths = found.toSend.map((file) => file.path);
  const report: SyncReport = {
    status: options.dryRun ? 'dry_run' : 'waiting',
    repo,
    branch: branch ?? null,
    proposal_id: index?.proposal_id ?? null,
    index,
    added: paths.filter((one) => !indexed.has(one)),
    changed: paths.filter((one) => indexed.has(one)),
    removed: found.removed.map((file) => file.path),
    unchanged: found.unchanged.length,
    unparsed: [],
    skipped: found.skipped,
    masked: found.masked,
    fingerprint: fingerprintOf([...found.toSend, ...found.unchanged]),
  };
  if (options.dryRun || report.proposal_id !== null) return report;

  const commits = { base: index?.commit ?? undefined, commit, committed_at: checkout.committedAt };
  const upload = new Upload(call, { ...target, ...commits, index: index?.id });
  const timeOf = await changeTimes(checkout, index);
  for (const [done, file] of found.toSend.entries()) {
    const { chunks, definitions } = await chunkFile(file.path, file.text);
    if (definitions === undefined) report.unparsed.push(file.path);
    const outlines = {
      chunks: formatOutline(chunks),
      definitions: definitions && formatOutline(definitions),
    };
    await upload.add({
      file: { path: file.path, text: file.text, ...outlines, changed_at: timeOf(file.path) },
    });
    progress('Sending', 'files', done + 1, paths.length);
  }
  for (const file of found.removed) await upload.add({ removed: { ...file, changed_at: timeOf(file.path) } });
  const change = await upload.finish();

  const wasSent = (one: string): boolean => !upload.refused.includes(one);
  return {
    ...report,
    status: change.status === 'proposed' ? 'proposed' : 'stored',
    proposal_id: change.proposal_id ?? null,
    index: await finalState(call, change.index, options, progress),
    added: report.added.filter(wasSent),
    changed: report.changed.filter(wasSent),
    skipped: [
      ...found.skipped,
      ...upload.refused.map((one) => ({ path: one, reason: 'too large' as const })),
    ],
  };
}

export async function listIndexes(call: Client, pool: string | undefined): Promise<CodeIndex[]> {
  return (await allPages((page) => call('code_list', { pool, ...page }))).flatMap(({ indexes }) => indexes);
}

/** An index that was made before the repository had a remote goes on under its folder's name. */
async function indexedName(call: Client, pool: string | undefined, checkout: Checkout): Promise<string> {
  const { root, repo, branch } = checkout;
  const indexes = await listIndexes(call, pool);
  if (indexes.some((index) => index.repo === repo && index.branch === branch)) return repo;
  const folderNames = [basename(root), basename(repo)].map((name) => name.toLowerCase());
  for (const index of indexes)
    if (folderNames.includes(index.repo.toLowerCase()) && (await sharesHistory(checkout, index)))
      return index.repo;
  return repo;
}

/** With `wait`, once it has all of its vectors. A proposal gets none before it is approved. */
async function finalState(
  call: Client,
  id: string,
  { pool, wait }: SyncOptions,
  progress: Progress,
): Promise<CodeIndex | null> {
  for (let [least, stalled] = [Infinity, 0]; stalled < STALLED_POLLS; await setTimeout(POLL_MS)) {
    const index = (await listIndexes(call, pool)).find((one) => one.id === id) ?? null;
    if (!wait || index?.status !== 'active') return index;
    progress('Embedding', 'chunks', index.chunks - index.unembedded, index.chunks);
    if (index.unembedded === 0) return index;
    [least, stalled] = index.unembedded < least ? [index.unembedded, 0] : [least, stalled + 1];
  }
  throw new LoreError(
    'unavailable',
    'The code is indexed, but the daemon has made no vector for three minutes.',
    {
      hint: "Keywords find it meanwhile. The daemon's log says whether its embedding model is ready.",
    },
  );
}

function behind({ commit }: CodeIndex): LoreError {
  return new LoreError(
    'not_current',
    `The index is of commit ${commit?.slice(0, 12) ?? ''}, which this checkout does not include.`,
    {
      hint: 'Nothing was changed. Pull first, or add --force to replace the index with this checkout.',
    },
  );
}

function requireSameProject(
  { part }: Checkout,
  indexed: Map<string, string>,
  { toSend, unchanged, removed }: Survey,
): void {
  const arriving = new Set(toSend.map(({ hash }) => hash));
  const lost = removed.filter(({ path }) => !arriving.has(indexed.get(path) ?? '')).length;
  const had = [...indexed.keys()].filter((path) => isWithin(part, path)).length;
  const isEmpty = toSend.length + unchanged.length === 0;
  if (isEmpty && had === 0) {
    throw new LoreError('invalid_input', 'There is no file to index here.', {
      hint: 'Ignored, binary, secret and generated files are left out. Check the path.',
    });
  }
  if ((isEmpty && part === '') || lost > Math.max(FEW_FILES, had / 2)) {
    throw new LoreError(
      'needs_confirmation',
      `This would remove ${lost} of the ${had} files that are indexed.`,
      {
        hint: 'Nothing was changed. If this is another project, name it with --repo. If they are really gone, add --force.',
      },
    );
  }
}
