import { setTimeout as sleep } from 'node:timers/promises';
import { repositoryPools, type Client, type Connection } from '@lorepool/client';
import { conversationNotes } from './conversation-notes';
import type { Deadline } from './deadline';
import { isOutage, isTooSoon } from './outage';
import type { HookInput } from './protocol';
import { sendSpooled } from './spool';
import { startCapture } from './start-capture';

/** Codex cuts a context near 2,500 tokens. For the others, the daemon's limit in characters comes first. */
const BUDGET_TOKENS = { codex: 2300, 'claude-code': 4000, cursor: 4000 };
/** Codex gives SessionEnd one second. */
const PARTING_MS = 850;
/** Leaves the rest of the patient deadline for the block itself. */
const CATCHING_UP_MS = 4000;

export interface Hook {
  event: string;
  input: HookInput;
  connection: Connection;
  call: Client;
  deadline: Deadline;
  workerFile: string;
}

/** Each returns what the agent should be told, or undefined if it did not ask the daemon. */
export const HANDLERS: Record<string, (hook: Hook) => Promise<string | undefined>> = {
  async SessionStart(hook) {
    const { input } = hook;
    const notes = conversationNotes(input.conversation);
    if (!notes.claim(input.origin)) return undefined;
    // If the daemon is down now, the first prompt that reaches it gets the block.
    notes.write('context-owed', 'yes');
    return restore(hook);
  },

  async UserPromptSubmit(hook) {
    const { input, connection, call } = hook;
    // A commit that is made from now on belongs to this turn, whose capture comes after it.
    conversationNotes(input.conversation).write('prompted', new Date().toISOString());
    await sendSpooled(connection, call);
    // Cursor has no way to show it, and news is told only once.
    if (input.editor === 'cursor') return undefined;
    if (conversationNotes(input.conversation).read('context-owed') === 'yes') return restore(hook);
    return (await call('updates_take', { conversation: input.conversation })).text;
  },

  async PreCompact(hook) {
    const captured = startCapture(hook);
    requireDaemon(hook).catch(() => undefined);
    await Promise.race([captured, hook.deadline.near]);
    return undefined;
  },

  // After each reply too, because a conversation that is killed or left open has no SessionEnd.
  async Stop(hook) {
    await Promise.race([startCapture(hook), hook.deadline.near]);
    return undefined;
  },

  async SessionEnd(hook) {
    await Promise.race([startCapture(hook), sleep(Math.max(0, PARTING_MS - performance.now()))]);
    return undefined;
  },
};

async function requireDaemon({ call, deadline }: Hook): Promise<void> {
  await call('pool_list', { limit: 1 });
  deadline.extend();
}

async function restore(hook: Hook): Promise<string> {
  const { input, connection, call } = hook;
  const { conversation, folder, editor } = input;
  await requireDaemon(hook);
  // Before it is asked for, so that a block that is too slow or refused holds up no later prompt.
  const notes = conversationNotes(conversation);
  notes.write('context-owed', 'no');

  // PreCompact may have been cut short, or not have run.
  const captured = input.compacted ? startCapture(hook) : Promise.resolve();
  const sent = captured.then(() => sendSpooled(connection, call, { retryRefused: true }));
  await Promise.race([sent.catch(() => undefined), sleep(CATCHING_UP_MS)]);

  const { pool, also } = repositoryPools(folder) ?? {};
  try {
    return (await call('context', { pool, also, conversation, budget_tokens: BUDGET_TOKENS[editor] })).text;
  } catch (error) {
    if (isOutage(error) || isTooSoon(error)) notes.write('context-owed', 'yes');
    throw error;
  }
}
