import type { ImportCounts } from '@lorepool/contract/light';
import { gather, realPathOf, send, watch, type Gathered, type Sent } from '@lorepool/importing';
import { counted, inline, lines } from '@lorepool/report';
import { noticeText } from '@lorepool/scan';
import type { Command } from 'commander';
import { connect } from '../connection';
import { EXIT } from '../exit-codes';
import { usageError } from '../options';
import { print, wantsJson } from '../output';
import { poolHere } from '../pool-here';
import { reportError } from '../report-error';
import { logToStderr } from '../status-display';
import { formatBatch, formatPreview, hasFailed, withProgress } from './batch-text';

export interface ImportFlags {
  pool?: string;
  dryRun?: boolean;
  prune?: boolean;
  switch?: boolean;
  watch?: boolean;
  source?: string;
  private?: boolean;
}

export async function runImport(command: Command, paths: string[], given: ImportFlags): Promise<void> {
  const call = connect(command);
  let [flags, mayBeGone] = [{ ...given, pool: poolOf(paths, given) }, given.prune];
  const known = async (): Promise<string[]> =>
    (await call('import_list', { pool: flags.pool, limit: 1 })).sources;
  const read = (): Promise<Gathered> =>
    gather(paths, { ...flags, prune: mayBeGone, known, watching: flags.watch });

  async function sendAll({ uploads, notices, files }: Gathered): Promise<boolean> {
    for (const notice of notices) logToStderr(noticeText(notice));
    const sent: Sent[] = [];
    const unread = notices.filter(({ level }) => level === 'error').length;
    try {
      for (const upload of uploads)
        sent.push(await withProgress((onProgress) => send(upload, { ...flags, call, onProgress })));
    } catch (error) {
      // What went in before it is still told.
      for (const { batch } of sent) logToStderr(formatBatch(batch));
      throw error;
    }
    const reply = {
      files,
      counts: totalOf(sent),
      batches: sent.map(({ batch }) => batch),
      changes: sent.flatMap(({ changes }) => changes),
      masked: [...new Set(sent.flatMap(({ masked }) => masked))],
      notices: sent.flatMap((each) => each.notices),
      problems: notices,
    };
    print(command, reply, ({ batches, changes, masked }) =>
      lines(
        changes.map(formatPreview).join('\n'),
        `Read ${counted(files, 'file')}${unread > 0 ? `, with ${counted(unread, 'error')}` : ''}.`,
        ...batches.map(formatBatch),
        masked.length > 0 && `Secrets were masked (${masked.join(', ')}). If one was real, rotate it.`,
        ...reply.notices.map(inline),
      ),
    );
    // Later on, another branch is a visit, and a path that is gone or empty is a drive that is away.
    [flags, mayBeGone] = [{ ...flags, switch: false }, false];
    return unread === 0 && !reply.batches.some(hasFailed);
  }

  if (flags.watch) {
    logToStderr(`Watching ${paths.join(', ')}. Ctrl-C stops it.`);
    const onError = (error: unknown): void => reportError(error, wantsJson(command));
    await watch(paths, { read, send: sendAll, onError });
  } else if (!(await sendAll(await read()))) process.exitCode = EXIT.failed;
}

/** That of the paths' repository, so that an ISOLATED project's documents never go to a default that shares them. */
function poolOf(paths: string[], flags: ImportFlags): string | undefined {
  const pools = paths.map((path) => poolHere(flags, realPathOf(path)) ?? poolHere(flags, path));
  // From within a project, a folder outside it may be meant for either.
  if (pools.includes(undefined)) pools.push(poolHere(flags));
  const names = new Set(pools.map((pool) => pool?.toLowerCase() ?? "the token's default"));
  if (names.size === 1) return pools[0];
  throw usageError(
    `These paths could go to different pools: ${[...names].join(', ')}.`,
    'Choose with --pool, one pool at a time.',
  );
}

function totalOf(sent: Sent[]): Partial<ImportCounts> {
  const total: Record<string, number> = {};
  for (const { batch } of sent)
    for (const [name, count] of Object.entries(batch.counts)) total[name] = (total[name] ?? 0) + count;
  return total;
}
