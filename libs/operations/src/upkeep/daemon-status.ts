import { readWork } from '@lorepool/bus';
import { LIMITS, type Output } from '@lorepool/contract';
import { JUDGE, SCREENER, type RunningModel } from '@lorepool/models';
import type { Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Handler } from '../call';

type Model = Output<'daemon_status'>['models'][number];

export const daemonStatus: Handler<'daemon_status'> = async ({ db, access, embedder, searcher, disk }) => {
  access.require('inspect', 'Person');
  return {
    ...(await readWork(db)),
    models: [ownModel('embedder', embedder), ownModel('recall', searcher), await judgeModel(db)],
    disk_full: disk.isFull(),
  };
};

function ownModel(role: Model['role'], model: RunningModel): Model {
  return { role, id: model.id, state: model.ready() ? 'ready' : 'loading' };
}

async function judgeModel(db: Db): Promise<Model> {
  const copies = await db
    .selectFrom('judge')
    .select('ready')
    .where('seenAt', '>', sql<Date>`now() - make_interval(secs => ${LIMITS.judgeSilenceMs / 1000})`)
    .execute();
  const state = copies.some(({ ready }) => ready) ? 'ready' : copies.length > 0 ? 'loading' : 'absent';
  return { role: 'judge', id: `${SCREENER.id}+${JUDGE.id}`, state };
}
