import { repositoryPools } from '@lorepool/client';

/** The one that was named, else the repository's. Without either, the daemon takes the token's default. */
export const poolHere = (flags: { pool?: string }, folder = process.cwd()): string | undefined =>
  flags.pool ?? repositoryPools(folder)?.pool;
