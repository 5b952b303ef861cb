import { describeError } from '@lorepool/contract/light';
import { recoverAdmin, type Recovered, type Recovery } from '@lorepool/operations';
import { counted } from '@lorepool/report';
import { reachPostgres } from '@lorepool/store';
import type { Command } from 'commander';
import { reachCurrent } from '../backup/folder';
import { databaseUrlOf } from '../daemon/database-url';
import type { DatabaseSettings } from '../daemon/server-options';
import { saveAdminToken } from '../daemon/save-admin-token';
import { adminTokenFile } from '../folders';
import { print } from '../output';
import { askDaemon } from './socket';

export async function recover(command: Command): Promise<void> {
  const flags = command.optsWithGlobals<Recovery & DatabaseSettings & { data: string }>();
  const { data, user, revoke } = flags;
  const databaseUrl = await databaseUrlOf(flags);
  const recovered = await issue(data, databaseUrl, { user, revoke });

  // The default folder may be that of another daemon than the one on Postgres.
  const hasFolder =
    databaseUrl === undefined || command.getOptionValueSourceWithGlobals('data') !== 'default';
  const saved = hasFolder ? await save(data, recovered.token) : 'It is not shown again.';
  print(command, recovered, ({ id, token, revoked, left }) => {
    console.error(`Issued the personal token ${id} for ${recovered.user}. ${saved}`);
    if (revoked.length > 0)
      console.error(`Revoked their ${counted(revoked.length, 'other personal token')}.`);
    if (left.length > 0)
      console.error(
        `These tokens of theirs still work, until \`lorepool token revoke\`: ${left.join(', ')}.`,
      );
    return token;
  });
}

/** It does not migrate: a daemon of another release may be running on the database. */
async function issue(data: string, databaseUrl: string | undefined, recovery: Recovery): Promise<Recovered> {
  const recovered = databaseUrl === undefined && (await askDaemon(data, recovery));
  if (recovered) return recovered;
  const { db, close } = await (databaseUrl === undefined ? reachCurrent(data) : reachPostgres(databaseUrl));
  try {
    return await recoverAdmin(db, recovery);
  } finally {
    await close();
  }
}

/** A failure is only told, as the token exists by now and is printed. */
async function save(data: string, token: string): Promise<string> {
  try {
    await saveAdminToken(data, token);
    return `It is in ${adminTokenFile(data)} too.`;
  } catch (error) {
    return `It is not shown again, and could not be saved: ${describeError(error)}.`;
  }
}
