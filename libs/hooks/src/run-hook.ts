import { text } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { agentConnection, createClient } from '@lorepool/client';
import { startDeadline } from './deadline';
import { HANDLERS } from './events';
import { clearFailure, recordFailure } from './failure';
import { lookUpApart } from './look-up-apart';
import { parseHookInput, replyTo } from './protocol';

/** Whatever happens, it exits 0 in time, and prints a whole reply or nothing: an editor obeys all else. */
export async function runHook(args: string[], workerFile: string): Promise<never> {
  const { values, positionals } = parseArgs({ args, options: { tool: { type: 'string' } }, strict: false });
  const [name = ''] = positionals;
  const event = Object.keys(HANDLERS).find((known) => known.toLowerCase() === name.toLowerCase());
  const giveUp = (error: unknown): never => {
    recordFailure(name, error);
    process.exit(0);
  };
  process.on('uncaughtException', giveUp);

  if (name === 'post-commit') {
    await (await import('./post-commit')).postCommit().catch(giveUp);
    clearFailure(name);
  }
  const handle = event === undefined ? undefined : HANDLERS[event];
  if (event === undefined || handle === undefined) process.exit(0);
  const deadline = startDeadline(() => giveUp(new Error('The daemon or the editor did not answer in time.')));
  try {
    const input = parseHookInput(await text(process.stdin), String(values.tool ?? 'claude-code'));
    const connection = agentConnection();
    const lookup = new URL(connection.url).hostname === 'localhost' ? undefined : lookUpApart;
    const call = createClient(connection.url, connection.token, { ...connection, lookup, patienceMs: 0 });
    const context = await handle({ event, input, connection, call, deadline, workerFile });
    const reply = replyTo(event, input, context);
    if (reply !== undefined) await new Promise((written) => process.stdout.write(reply, written));
    if (context !== undefined) clearFailure(event);
  } catch (error) {
    giveUp(error);
  }
  process.exit(0);
}
