// Leaves in the data folder what the command line needs to reach this gateway.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { describeError, LoreError, type Log } from '@lorepool/contract/light';
import { ensureAdmin } from '@lorepool/operations';
import type { Db } from '@lorepool/store';
import { addressFile, adminTokenFile } from '../folders';
import { certificateFile } from './local-daemon';
import type { Tls } from './tls';

export async function makeDataFolder(folder: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((cause: unknown) => {
    throw new LoreError('setup', `The data folder cannot be made: ${describeError(cause)}.`, {
      hint: 'Choose another with --data.',
      cause,
    });
  });
}

export async function announceAdmin(data: string, db: Db, log: Log): Promise<void> {
  await ensureAdmin(db, async (token) => {
    await rm(adminTokenFile(data), { force: true });
    await writeFile(adminTokenFile(data), `${token}\n`, { mode: 0o600, flush: true });
    log(`The admin's token is in ${adminTokenFile(data)}.`, { level: 'info' });
  });
}

/** Returns what takes it back. */
export async function announceAddress(
  data: string,
  url: string,
  tls: Tls | undefined,
): Promise<() => Promise<void>> {
  await (tls ? writeFile(certificateFile(data), tls.cert) : rm(certificateFile(data), { force: true }));
  await writeFile(addressFile(data), `${url}\n`);
  return () => rm(addressFile(data), { force: true });
}
