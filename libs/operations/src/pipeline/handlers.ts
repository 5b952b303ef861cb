// The gateway's half of a command: accept, submit, wait, reply.
import { LoreError, type Change, type Input, type Output } from '@lorepool/contract';
import { routeOfRemember } from '@lorepool/policy';
import type { Call, Handler } from '../call';
import { findPool, found } from '../lookups';
import { changeView, type CommandState } from '../views/change';
import { awaitAnswers, awaitComparisons, awaitOutcomes } from './await-outcomes';
import { COMMANDS, type ChangeName, type VoteName } from './registry';
import { submit, type Submission } from './submit';

export function changeHandler<Name extends ChangeName>(
  operation: Name,
): (call: Call, input: Input<Name>) => Promise<Change> {
  return async (call, input) => {
    const accepted = await COMMANDS[operation].accept(call, input);
    const topic = accepted.route === 'proposed' ? 'propose' : 'commit';
    return changeView(call, await runOne(call, { operation, topic, input, ...accepted }));
  };
}

export function voteHandler<Name extends VoteName>(
  operation: Name,
): (call: Call, input: Input<Name>) => Promise<Output<VoteName>> {
  return async (call, input) => {
    const accepted = await COMMANDS[operation].accept(call, input);
    const change = await changeView(
      call,
      await runOne(call, { operation, topic: 'vote', input, ...accepted }),
    );
    const { proposal_status: status = 'queued', command_id, id, conflicts, masked, notices } = change;
    return { status, command_id, proposal_id: (input as Input<VoteName>).id, id, conflicts, masked, notices };
  };
}

export const rememberMany: Handler<'remember_many'> = async (call, { pool, items, wait_ms }) => {
  const { id: poolId } = await findPool(call, pool);
  const submissions = items.map((item): Submission => {
    const route = routeOfRemember(call.access, poolId, item.private === true);
    const topic = route === 'proposed' ? 'propose_background' : 'commit_background';
    return { operation: 'remember', topic, input: { ...item, pool, wait_ms }, poolId, route };
  });
  const results: Change[] = [];
  for (const command of await awaitOutcomes(call, await submit(call, submissions), wait_ms)) {
    results.push(await changeView(call, command));
  }
  return { results };
};

export const commandGet: Handler<'command_get'> = async (call, { id, wait_ms }) => {
  const readable = call.db
    .selectFrom('command')
    .selectAll()
    .where(call.access.filter('read', 'Command', 'command'));
  const command = found(await readable.where('id', '=', id).executeTakeFirst(), 'command');
  const answered = await awaitAnswers(call, [command], wait_ms);
  await awaitComparisons(call, answered, wait_ms);
  return changeView(call, found(answered[0], 'command'));
};

async function runOne(call: Call, submission: Submission): Promise<CommandState> {
  const [command] = await awaitOutcomes(
    call,
    await submit(call, [submission]),
    submission.input.wait_ms ?? 0,
  );
  call.note?.({ memory_id: command?.outcome?.memoryId });
  if (command?.outcome?.error) throw LoreError.fromBody(command.outcome.error);
  return found(command, 'command');
}
