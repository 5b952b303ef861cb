// The gateway's half of a capture: a command for each statement that is new.
import { LIMITS, type Input, type Output } from '@lorepool/contract';
import { distilSummary } from '@lorepool/distil';
import { routeOfRemember } from '@lorepool/policy';
import { counted } from '@lorepool/report';
import { maskSecrets } from '@lorepool/secrets';
import type { Call, Handler } from '../call';
import type { CaptureStep } from '../commands/capture';
import { keyedHash } from '../keyed-hash';
import { findPool } from '../lookups';
import { awaitOutcomes } from '../pipeline/await-outcomes';
import { submit } from '../pipeline/submit';
import { changeView, maskNotices, type CommandState } from '../views/change';

const NOTHING_FOUND =
  'No decision, constraint, dead end or next step was found in it. remember stores a statement as it is.';

export const capture: Handler<'capture'> = async (call, input) => {
  return { queued: (await submitNew(call, input)).commands.length };
};

export const observe: Handler<'observe'> = async (call, { pool, text, conversation = '' }) => {
  const { value: summary, masked } = await maskSecrets(text);
  const distilled = distilSummary(summary);
  const statements = distilled.statements.slice(-LIMITS.batchItems);
  const { steps, commands } = await submitNew(call, {
    pool,
    conversation,
    statements,
    reversed: distilled.reversed,
  });

  const results: Output<'observe'>['results'] = [];
  for (const [index, command] of (await awaitOutcomes(call, commands, 0)).entries()) {
    const step = steps[index];
    if (step?.text !== undefined)
      results.push({ ...(await changeView(call, command)), text: step.text, kind: step.kind });
  }
  const [known, beyond] = [
    statements.length - results.length,
    distilled.statements.length - statements.length,
  ];
  const notices = [
    statements.length === 0 && NOTHING_FOUND,
    known > 0 && `${counted(known, 'statement')} had been kept before.`,
    beyond > 0 &&
      `Only the last ${LIMITS.batchItems} statements were kept. Send the first ${beyond} in another call.`,
  ].filter((notice) => notice !== false);
  return { results, notices: [...maskNotices(masked), ...notices] };
};

async function submitNew(
  call: Call,
  input: Input<'capture'>,
): Promise<{ steps: CaptureStep[]; commands: CommandState[] }> {
  const { id: poolId } = await findPool(call, input.pool);
  const route = routeOfRemember(call.access, poolId, true);
  const sent = await call.db
    .selectFrom('capture')
    .select(['statementHash', 'textHash'])
    .where((is) => is.and({ personId: call.access.actor.id, poolId, conversation: input.conversation }))
    .execute();
  const textHashes = new Map(sent.map(({ statementHash, textHash }) => [statementHash, textHash]));
  const steps = stepsOf(call, input).filter(
    ({ statementHash, textHash }) => textHashes.get(statementHash) !== textHash,
  );
  // Not behind the person's backlog: the block after a compaction waits for these.
  const submissions = steps.map(
    (step) => ({ operation: 'capture', topic: 'commit', input: step, poolId, route }) as const,
  );
  return { steps, commands: await submit(call, submissions) };
}

function stepsOf(
  { hashKey }: Call,
  { conversation, captured_at, turn_started_at, work_tree, statements, reversed = [] }: Input<'capture'>,
): CaptureStep[] {
  // A laptop's clock may be ahead.
  const as_of = new Date(
    Math.min(Date.now(), captured_at ? Date.parse(captured_at) : Infinity),
  ).toISOString();
  const placeOf = (id: string): Omit<CaptureStep, 'text' | 'textHash'> => ({
    conversation,
    as_of,
    turn_started_at,
    work_tree,
    statementHash: keyedHash(hashKey, id),
  });
  const steps: CaptureStep[] = [
    ...reversed.map((id) => ({ ...placeOf(id), textHash: null })),
    ...statements.map(({ id, text, kind }) => ({
      // A conversation has one place for its handoff.
      ...placeOf(kind === 'handoff' ? '' : id),
      text,
      kind,
      textHash: keyedHash(hashKey, text),
    })),
  ];
  return [...new Map(steps.map((step) => [step.statementHash, step])).values()];
}
