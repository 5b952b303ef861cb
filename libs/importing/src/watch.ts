import { createHash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { LoreError } from '@lorepool/contract/light';
import { formatOf } from '@lorepool/documents';
import { watch as watchFiles } from 'chokidar';
import type { Gathered } from './gather';

export interface Watching {
  read: () => Promise<Gathered>;
  send: (gathered: Gathered) => Promise<unknown>;
  onError: (error: unknown) => void;
}

/** An editor's save and a sync are several events, between which a file is missing or half written. */
const QUIET_MS = 700;
/** Network drives send no events, and an `@path` import may lie outside the paths. */
const LOOK_AGAIN_MS = 30_000;
const RETRY_MS = 3000;

/** Imports at once, and whenever the files have changed and come to rest. It ends only if the caller may not go on. */
export async function watch(paths: string[], { read, send, onError }: Watching): Promise<never> {
  const named = new Set(paths.map((path) => resolve(path)));
  const watcher = watchFiles([...named], {
    ignoreInitial: true,
    ignored: (path, stats) =>
      ['.git', 'node_modules'].includes(basename(path)) ||
      (stats?.isFile() === true && formatOf(path) === undefined && !named.has(resolve(path))),
  });
  let changedAt = 0;
  let wake = (): void => undefined;
  watcher.on('error', onError).on('all', () => {
    changedAt = Date.now();
    wake();
  });
  const pause = (ms: number): Promise<void> =>
    new Promise((done) => {
      const timer = setTimeout(done, ms);
      wake = (): void => done(clearTimeout(timer));
    });
  await new Promise<void>((ready) => watcher.once('ready', ready));

  // Each state of the files is sent once, so a rejected or undone batch does not return by itself.
  let [handled, lastError] = ['', ''];
  try {
    for (;;) {
      while (Date.now() < changedAt + QUIET_MS) await pause(changedAt + QUIET_MS - Date.now());
      const startedAt = Date.now();
      let [state, rest] = [handled, LOOK_AGAIN_MS];
      try {
        const gathered = await read();
        if (changedAt >= startedAt) continue;
        state = createHash('sha256').update(JSON.stringify(gathered, withoutCommit)).digest('hex');
        if (state !== handled) await send(gathered);
        [handled, lastError] = [state, ''];
      } catch (error) {
        const code = error instanceof LoreError ? error.code : 'internal';
        const isPassing = ['unavailable', 'internal', 'not_current'].includes(code);
        const isAboutFiles = code === 'needs_confirmation' || (handled !== '' && state === handled);
        if (!isPassing && !isAboutFiles) throw error;
        if (String(error) !== lastError) onError(error);
        lastError = String(error);
        if (isPassing) rest = RETRY_MS;
      }
      if (changedAt < startedAt) await pause(rest);
    }
  } finally {
    await watcher.close();
  }
}

/** A commit that changes no document is no news. */
function withoutCommit(key: string, value: unknown): unknown {
  return key === 'commit' || key === 'committed_at' || key === 'items' ? undefined : value;
}
