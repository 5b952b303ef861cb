// Whether doctor is run by an admin, and for which daemon.
import { isSameDaemon } from '@lorepool/client';
import type { Command } from 'commander';
import { atTerminal, clientFor, credentials, wantsAdmin, type Credentials } from '../connection';
import { localAdminToken, localDaemon } from '../daemon/local-daemon';
import { setting } from '../folders';

export const WAIT_MS = 10_000;

export interface AdminTarget {
  /** Undefined where the local daemon has left no address. Its token is empty until it has made one. */
  daemon: Credentials | undefined;
  /** The data folder, if the daemon is this machine's. */
  data: string | undefined;
}

/** With `demanded`, a token that is not an admin's is tried all the same, so that the refusal is shown. */
export async function adminTarget(command: Command, demanded: boolean): Promise<AdminTarget | undefined> {
  const [admin, { data }] = [wantsAdmin(command), command.optsWithGlobals<{ data: string }>()];
  const [url, local, token] = [setting('LOREPOOL_URL'), localDaemon(data), localAdminToken(data)];
  const isElsewhere = url !== undefined && local !== undefined && !isSameDaemon(url, local.url);
  const here = { daemon: local && { ...local, token: token ?? '' }, data };
  if (admin && !isElsewhere) return here;

  let daemon: Credentials;
  try {
    daemon = credentials(command);
  } catch (error) {
    // At a terminal, a folder with the admin's token and no address is that of a daemon that is down.
    if (!admin && atTerminal() && token !== undefined && (url ?? local) === undefined) return here;
    if (admin || demanded) throw error;
    return undefined;
  }
  if (daemon.token === token) return { daemon, data };
  return demanded || (await isAdmin(daemon)) ? { daemon, data: undefined } : undefined;
}

function isAdmin(daemon: Credentials): Promise<boolean> {
  return clientFor({ ...daemon, news: false, signal: AbortSignal.timeout(WAIT_MS) })('whoami', {}).then(
    ({ admin, token }) => admin && token.kind === 'personal',
    () => false,
  );
}
