import { chown, rm, stat, writeFile } from 'node:fs/promises';
import { adminTokenFile } from '../folders';

/** For a command on the host. Run as root, it leaves the file to the folder's owner, who is the daemon's user. */
export async function saveAdminToken(data: string, token: string): Promise<void> {
  const file = adminTokenFile(data);
  const { uid, gid } = await stat(data);
  await rm(file, { force: true });
  await writeFile(file, `${token}\n`, { mode: 0o600, flag: 'wx', flush: true });
  if (process.getuid?.() === 0) await chown(file, uid, gid);
}
