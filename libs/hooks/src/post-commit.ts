import { agentConnection, createClient } from '@lorepool/client';
import { isSwitchedOn, listOwnCommits, openRepository, poolOf, recordCommits } from '@lorepool/commits';
import { workTreeId } from './work-tree';

/** Nobody waits for it. This only keeps a mute daemon from leaving a process behind for each commit. */
const SENDING_MS = 60_000;

/** git's hook has started this in the background. It also sends what earlier runs could not. */
export async function postCommit(): Promise<void> {
  // The terminal may close right after the commit.
  process.on('SIGHUP', () => undefined);
  const repository = await openRepository(process.cwd());
  const { root } = repository;
  if (!(await isSwitchedOn(root))) return;
  const connection = agentConnection();
  const signal = AbortSignal.timeout(SENDING_MS);
  const call = createClient(connection.url, connection.token, { ...connection, news: false, signal });
  const options = { pool: await poolOf(root), workTree: await workTreeId(root) };
  await recordCommits(call, repository, await listOwnCommits(root), options);
}
