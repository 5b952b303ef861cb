// One batch of a run of `index`.
import { setImmediate } from 'node:timers/promises';
import { LoreError, type Input } from '@lorepool/contract';
import { embedMemory, type Embedded } from '@lorepool/memories';
import { routeOfRemember, strictest } from '@lorepool/policy';
import { counted } from '@lorepool/report';
import { newId, now, recordAudit, textHashOf, type Outcome, type Route, type Row } from '@lorepool/store';
import type { Handler, Reader } from '../call';
import { carryOut, contentFrom, routed, withKeyHolder } from '../commands/carry-out';
import { findPool, found } from '../lookups';
import { awaitOutcomes } from '../pipeline/await-outcomes';
import type { Applier, Work } from '../pipeline/command';
import { submit } from '../pipeline/submit';
import { changeView } from '../views/change';
import { analyse, outlinesOf, type Analysed } from './analyse';
import { findTarget, keyOf, type IndexRow } from './indexes';
import { summaryOf } from './list';
import { saveFiles } from './save-files';

/** `id` is the index's, also where this batch starts it. */
type Batch = Input<'code_update'> & { id: string };

interface Prepared {
  files: Analysed[];
  admission?: Embedded;
}

export const codeUpdate: Handler<'code_update'> = async (call, input) => {
  const { id: poolId } = await findPool(call, input.pool);
  const { route } = await requireTarget(call, poolId, input);
  input.files.forEach(outlinesOf);
  const batch: Batch = { ...input, id: input.index ?? newId('repo') };
  const topic = route === 'proposed' ? 'propose_background' : 'commit_background';
  const submitted = await submit(call, [{ operation: 'code_update', topic, input: batch, poolId, route }]);
  const command = found((await awaitOutcomes(call, submitted, 0))[0], 'command');
  if (command.outcome?.error) throw LoreError.fromBody(command.outcome.error);
  return { ...(await changeView(call, command)), index: batch.id };
};

export const applyUpdate: Applier<Batch, Prepared> = {
  async prepare(context, batch, _command, turn): Promise<Prepared> {
    const files: Analysed[] = [];
    for (const file of new Map(batch.files.map((one) => [one.path, one])).values()) {
      files.push(analyse(file));
      await setImmediate();
    }
    const admitted = context.db.selectFrom('codeIndex').select('admissionHash').where('id', '=', batch.id);
    const admits = batch.last && !(await admitted.executeTakeFirst())?.admissionHash;
    const admission = admits ? await embedMemory(context, { text: admissionText(batch) }, turn) : undefined;
    return { files, admission };
  },

  async apply(work, batch, { files, admission }): Promise<Outcome> {
    const { db, access, command, pool } = work;
    const target = await requireTarget(work, pool.id, batch);
    const route = strictest(command.route, target.route);
    if (target.index?.admission && route !== target.route) throw overtaken();

    const state = {
      route,
      commit: batch.commit ?? null,
      committedAt: batch.committed_at === undefined ? null : new Date(batch.committed_at),
      touchedAt: now,
      ...(batch.last && { refreshedAt: now }),
    };
    const { id, repo, branch } = batch;
    const index = await db
      .insertInto('codeIndex')
      .values({ id, poolId: pool.id, makerId: access.actor.id, repo, branch, ...state })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(state))
      .returningAll()
      .executeTakeFirstOrThrow();
    const removed = batch.removed.filter(({ path }) => !files.some((file) => file.path === path));
    await saveFiles(work, id, files, removed);

    if (admission && index.admissionHash === null) return admit(work, index, admissionText(batch), admission);
    const admitted = target.index?.admission;
    if (admitted && files.length + removed.length > 0) {
      await recordAudit(db, access.signature, {
        action: 'code_refreshed',
        area: admitted.visibility,
        poolId: pool.id,
        targetId: admitted.id,
        details: { changed: files.length, removed: removed.length },
      });
    }
    return { status: 'stored' };
  },
};

/** Asked when a batch is accepted, and again when it commits. */
async function requireTarget(
  reader: Reader,
  poolId: string,
  batch: Input<'code_update'>,
): Promise<{ index?: IndexRow; route: Route }> {
  const index = await findTarget(reader, poolId, batch);
  if (index?.admission) reader.access.require('refresh', 'Memory', index.admission);
  if (index?.id !== batch.index) throw overtaken();
  const route = routeOfRemember(reader.access, poolId, batch.private === true);
  if (index === undefined) return { route };

  if (index.proposalId !== null) {
    throw new LoreError(
      'not_current',
      `This index waits for approval as ${index.proposalId}, and cannot change.`,
      {
        hint: 'Wait for the decision, or take it back with proposal_withdraw and index again.',
      },
    );
  }
  if (![batch.base, batch.commit].includes(index.commit ?? undefined)) throw overtaken();
  return { index, route: index.admission?.visibility ?? strictest(route, index.route) };
}

function overtaken(): LoreError {
  return new LoreError('not_current', 'The index, or who may see it, has changed since this run began.', {
    hint: 'Run `lorepool index` again.',
  });
}

/** The id keeps any other memory from being its duplicate, and ties each copy of it to this index. */
function admissionText({ id, repo, branch }: Batch): string {
  return `The code of ${repo}${branch === undefined ? '' : `, branch ${branch},`} is searchable here (${id}).`;
}

async function admit(
  work: Work,
  index: Row<'codeIndex'>,
  text: string,
  passages: Embedded,
): Promise<Outcome> {
  const { id, repo, branch, commit } = index;
  await work.db
    .updateTable('codeIndex')
    .set({ admissionHash: textHashOf(text) })
    .where('id', '=', id)
    .execute();
  const { files, fingerprint } = await summaryOf(work.db, id);
  const details = { text, key: keyOf(index), scope: branch === null ? {} : { branch }, source: { repo } };
  const change = routed(work, index.route, {
    action: 'add',
    targets: [],
    addition: { content: { ...contentFrom(work, details), kind: 'repository' }, passages },
    reason:
      `It admits ${counted(files, 'file')}${commit === null ? '' : ` at commit ${commit.slice(0, 12)}`}, with the ` +
      `fingerprint ${fingerprint}. \`lorepool index --dry-run\` prints that of your own checkout.`,
  });
  return carryOut(work, await withKeyHolder(work, change));
}
