// Only a token's hash is stored, so no archive can bring `admin.token` back.
import { mkdir } from 'node:fs/promises';
import { describeError } from '@lorepool/contract/light';
import { recoverAdmin } from '@lorepool/operations';
import { now, sha256, type Db } from '@lorepool/store';
import { localAdminToken } from '../daemon/local-daemon';
import { saveAdminToken } from '../daemon/save-admin-token';
import { adminTokenFile } from '../folders';
import type { Place } from './backup';

/** Leaves a file that works if it can, and says so. No token is revoked. */
export async function provideAdminToken(db: Db, { data, databaseUrl }: Place): Promise<string> {
  const file = adminTokenFile(data);
  const remedy = "The admin's earlier tokens still work, and `lorepool token recover` makes a new one.";
  try {
    const saved = localAdminToken(data);
    if (saved !== undefined && (await isAdminToken(db, saved))) return `The token in ${file} still works.`;
    // Nothing ties a folder to a Postgres database, so that file may be another daemon's.
    if (saved !== undefined && databaseUrl !== undefined)
      return `${file} holds no token of this database, and was left alone. ${remedy}`;

    await mkdir(data, { recursive: true, mode: 0o700 });
    const { token } = await recoverAdmin(db, {});
    await saveAdminToken(data, token);
    return `A new token for the admin is in ${file}. The earlier ones still work.`;
  } catch (error) {
    return `${file} could not be written: ${describeError(error)}. ${remedy}`;
  }
}

async function isAdminToken(db: Db, token: string): Promise<boolean> {
  const found = await db
    .selectFrom('token')
    .innerJoin('person', 'person.id', 'token.personId')
    .select('token.id')
    .where((is) => is.and({ hash: sha256(token), isAdmin: true, disabledAt: null, revokedAt: null }))
    .where((is) => is('expiresAt', 'is', null).or('expiresAt', '>', now))
    .executeTakeFirst();
  return found !== undefined;
}
