// From an upload to a running batch, past the guards against an import that nobody meant.
import { LoreError, type Input, type Output, type PreviewedChange } from '@lorepool/contract';
import { closeProposal } from '@lorepool/memories';
import { counted } from '@lorepool/report';
import { maskSecrets } from '@lorepool/secrets';
import { lockPool, toJson, type Db } from '@lorepool/store';
import { sql } from 'kysely';
import type { Call, Handler, Reader } from '../call';
import { findProposal } from '../lookups';
import { batchView, findWaiting, startBatch, type BatchRow } from './batches';
import { isFresh } from './freshness';
import { missingNotices } from './missing-files';
import { planBatch, saveVersions, type Plan } from './plan';
import { forkNotices } from './source-names';
import { countedAs, countsOf, inReadingOrder, saveSteps, type Step } from './steps';
import { findOpenBatch, lastCheckout } from './upload';

type Options = Input<'import_run'>;

const PRUNE_SHARE = 0.1;

export const importRun: Handler<'import_run'> = async (call, input) => {
  const batch = await findOpenBatch(call, input.id);
  try {
    const { value: options } = await maskSecrets(input);
    const { missing = [], checkout } = options;
    const plan = await planBatch(call.db, batch, missing);
    const remarks = [
      ...(await forkNotices(call.db, batch, checkout?.first_commit)),
      ...(await missingNotices(
        call.db,
        batch,
        missing.filter((path) => !plan.covers(path)),
      )),
    ];
    const reply = await run(call, batch, plan, options);
    return { ...reply, notices: [...reply.notices, ...remarks] };
  } finally {
    await call.db
      .deleteFrom('importBatch')
      .where((is) => is.and({ id: batch.id, status: 'open' }))
      .execute();
  }
};

async function run(call: Call, batch: BatchRow, plan: Plan, options: Options): Promise<Output<'import_run'>> {
  const { db, access } = call;
  const counts = { ...countsOf(plan.steps), kept_retired: plan.keptRetired };
  const opened = { ...(await batchView(db, batch.id)), counts, checkout: options.checkout ?? null };
  const offCourse = await checkCheckout(db, batch, options);
  const objections =
    plan.steps.length === 0
      ? []
      : [offCourse, await checkPruning(db, batch, plan, options)].filter((error) => error !== undefined);
  if (options.dry_run) {
    const notices = objections.map(({ message, hint }) => `${message} ${hint}`);
    return { batch: opened, changes: inReadingOrder(plan.steps).map(previewOf), notices };
  }
  if (objections[0]) throw objections[0];
  const unchanged = { batch: { ...opened, status: 'unchanged' as const }, changes: [], notices: [] };
  if (offCourse) return unchanged;

  // With nothing for the approvers to decide, the state of a PROTECTED pool's source stays.
  const movesState = batch.route !== 'proposed' && (plan.versions.length > 0 || options.switch === true);
  const hasWork = plan.steps.length > 0 || movesState;
  if (hasWork) {
    await saveSteps(db, batch.id, plan.steps);
    await saveVersions(db, batch, plan);
  }
  const { repeated, notices } = await db.transaction().execute(async (trx) => {
    await lockPool(trx, batch.poolId);
    const reader = { db: trx, access };
    await findOpenBatch(reader, batch.id);
    const waiting = await settleWaiting(reader, batch, plan);
    if (!hasWork || waiting.repeated) return waiting;
    await trx
      .updateTable('importBatch')
      .set({ checkout: toJson(options.checkout) })
      .where('id', '=', batch.id)
      .execute();
    await startBatch(reader, batch, counts);
    return waiting;
  });
  call.relay.wake();
  if (!hasWork && repeated === undefined) return { ...unchanged, notices };
  return { batch: await batchView(db, repeated?.id ?? batch.id), changes: [], notices };
}

function previewOf(step: Step): PreviewedChange {
  const { action, item, target, home } = step;
  return {
    action,
    counted_as: countedAs(step),
    text: item?.text ?? target?.text ?? '',
    was: action === 'supersede' ? (target?.text ?? null) : null,
    source: (home ?? target)?.source ?? null,
  };
}

const needsFlag = (message: string, hint: string): LoreError =>
  new LoreError('needs_confirmation', message, { hint });

async function checkCheckout(
  db: Db,
  { source, sourceId }: BatchRow,
  options: Options,
): Promise<LoreError | undefined> {
  const [last, { checkout, follows }] = [await lastCheckout(db, sourceId), options];
  if (last === null || options.switch) return undefined;
  if (last.branch !== undefined && last.branch !== checkout?.branch) {
    return needsFlag(
      `The pool follows ${source} on the branch ${last.branch}, and this is ${checkout?.branch ?? 'not on a branch'}.`,
      `Import from ${last.branch}, or add --switch to follow this checkout from now on.`,
    );
  }
  if (follows === last.commit || checkout?.commit === last.commit) return undefined;
  return needsFlag(
    `The pool has ${source} as of the commit ${last.commit.slice(0, 10)}, which this checkout lacks.`,
    'Pull first, or add --switch if the pool should go back to this, as after a rebase.',
  );
}

async function checkPruning(
  db: Db,
  { sourceId }: BatchRow,
  plan: Plan,
  { prune }: Options,
): Promise<LoreError | undefined> {
  const { retired } = countsOf(plan.steps);
  if (prune || retired === 0) return undefined;
  const { rows } = await sql<{ path: string; count: number }>`
    select path, count(*) from imported_memory where source_id = ${sourceId}
      and (select status = 'active' or (published_as is not null and retired_seq is null) from memory where id = memory_id)
    group by path`.execute(db);
  const total = rows.filter(({ path }) => plan.covers(path)).reduce((sum, { count }) => sum + count, 0);
  if (retired <= PRUNE_SHARE * total) return undefined;
  return needsFlag(
    `This would retire ${retired} of the ${counted(total, 'memory', 'memories')} from these paths, which is over a tenth.`,
    'Nothing is changed without --prune. --dry-run lists them.',
  );
}

/** A person's proposal for these paths is returned if it says the same, and withdrawn if it no longer does. */
async function settleWaiting(
  reader: Reader,
  batch: BatchRow,
  plan: Plan,
): Promise<{ repeated?: BatchRow; notices: string[] }> {
  const { db, access } = reader;
  const wanted = new Map(plan.versions.map(({ path, hash }) => [path, hash]));
  const notices: string[] = [];
  for (const waiting of await findWaiting(reader, batch.sourceId)) {
    const files = await db
      .selectFrom('importFile')
      .select(['path', 'hash'])
      .where('batchId', '=', waiting.id)
      .execute();
    const covered = files.filter(({ path }) => plan.covers(path));
    if (covered.length === 0) continue;
    const isSame =
      covered.length === wanted.size && covered.every(({ path, hash }) => wanted.get(path) === hash);
    const isCurrent = await isFresh(db, waiting);
    if (isSame && isCurrent)
      return { repeated: waiting, notices: ['You have proposed this already, and it still waits.'] };
    const proposal = await findProposal(reader, waiting.proposalId ?? '');
    if (isCurrent && covered.length < files.length) {
      throw needsFlag(
        `Your proposal ${proposal.id} holds an earlier state of these files, among others.`,
        'Import all of its paths again to replace it, or take it back with proposal_withdraw.',
      );
    }
    await closeProposal(db, proposal, 'withdrawn', access.signature);
    notices.push(`Your earlier proposal ${proposal.id} is withdrawn, as it is out of date.`);
  }
  return { notices };
}
