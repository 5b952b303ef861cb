// PGlite blocks the thread that it runs on, so it gets one of its own.
import fs from 'node:fs';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { vector } from '@electric-sql/pglite-pgvector';
import { describeError, systemErrorCode } from '@lorepool/contract/light';
import type { QueryRows, WorkerReply, WorkerRequest, WorkerTask } from './messages';
import { preparingQueries, type Query } from './statements';

interface EmscriptenFiles {
  lookupPath: (path: string) => { node: { stream_ops: { fsync: (stream: { nfd?: number }) => number } } };
}

const NO_ROWS: QueryRows = { rows: [], rowCount: 0 };

async function start(folder: string): Promise<PGlite> {
  const db = await PGlite.create(folder, {
    extensions: { vector },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
    ],
  });
  // PGlite's file system ignores fsync, whatever Postgres asks for.
  const { rows } = await db.query<{ data_directory: string }>('show data_directory');
  const files = db.Module.FS as unknown as EmscriptenFiles;
  files.lookupPath(rows[0]?.data_directory ?? '').node.stream_ops.fsync = ({ nfd }): number => {
    if (nfd !== undefined) fs.fsyncSync(nfd);
    return 0;
  };
  return db;
}

/** A kill during the first start ruins the folder, so it gets its name only once it is whole. */
async function create(folder: string): Promise<void> {
  const unfinished = `${folder}.new`;
  fs.rmSync(unfinished, { recursive: true, force: true });
  await (await start(unfinished)).close();
  syncFiles(unfinished);
  fs.renameSync(unfinished, folder);
}

function syncFiles(folder: string): void {
  for (const entry of fs.readdirSync(folder, { recursive: true, withFileTypes: true })) {
    if (entry.isFile()) fs.appendFileSync(`${entry.parentPath}/${entry.name}`, '', { flush: true });
  }
}

async function answer(db: PGlite, query: Query, request: WorkerRequest): Promise<WorkerReply> {
  try {
    if (request.type === 'close') return await db.close().then(() => ({ result: NO_ROWS }));
    return { result: await query(request.text, request.parameters) };
  } catch (error) {
    return { error: { message: describeError(error), code: systemErrorCode(error), fatal: isFatal(error) } };
  }
}

function isFatal(error: unknown): boolean {
  const { severity, name } = Object(error) as { severity?: string; name?: string };
  // The last two are WebAssembly's abort and exit.
  return ['PANIC', 'FATAL'].includes(severity ?? '') || ['RuntimeError', 'ExitStatus'].includes(name ?? '');
}

const { task, folder } = workerData as WorkerTask;
if (task === 'create') {
  await create(folder);
} else {
  const db = await start(folder);
  const query = preparingQueries(db);
  parentPort?.on('message', (request: WorkerRequest) => {
    void answer(db, query, request).then((reply) => parentPort?.postMessage(reply));
  });
}
parentPort?.postMessage({ result: NO_ROWS } satisfies WorkerReply);
