// One life of the worker that runs PGlite.
import { once } from 'node:events';
import { dirname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { describeError, LoreError } from '@lorepool/contract';
import { freeBytes, WORKING_BYTES } from '../disk';
import type { QueryRows, WorkerReply, WorkerRequest, WorkerTask } from './messages';

export interface Engine {
  /** One request at a time. */
  ask: (request: WorkerRequest) => Promise<QueryRows>;
  /** What ended it. Every later request fails with this. */
  failure: () => Error | undefined;
  terminate: () => Promise<unknown>;
}

export async function startEngine(workerFile: string, workerData: WorkerTask): Promise<Engine> {
  const worker = new Worker(workerFile, { workerData });
  try {
    await once(worker, 'message');
  } catch (cause) {
    const why =
      freeBytes(dirname(workerData.folder)) < WORKING_BYTES ? 'its disk is full' : describeError(cause);
    throw new LoreError('setup', `The database in ${workerData.folder} could not be opened: ${why}.`, {
      hint: 'Check the free space and the permissions of that folder, or choose another with --data.',
      cause,
    });
  }

  let failure: Error | undefined;
  let waiting: { resolve: (rows: QueryRows) => void; reject: (error: Error) => void } | undefined;

  function fail(error: Error): void {
    failure ??= error;
    waiting?.reject(failure);
  }

  worker.on('error', fail).on('exit', () => fail(new Error("The database's worker has ended")));
  worker.on('message', (reply: WorkerReply) => {
    if ('result' in reply) return waiting?.resolve(reply.result);
    const error = Object.assign(new Error(reply.error.message), { code: reply.error.code });
    return reply.error.fatal ? fail(error) : waiting?.reject(error);
  });

  return {
    ask: (request) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        waiting = { resolve, reject };
        worker.postMessage(request);
      }),
    failure: () => failure,
    terminate: () => worker.terminate(),
  };
}
