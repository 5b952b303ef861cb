import { readFile } from 'node:fs/promises';
import { LoreError, systemErrorCode } from '@lorepool/contract/light';

/** The path is not repeated, as the secret itself is sometimes given in its place. */
export async function readSecret(flag: string, file: string): Promise<string> {
  const text = await readFile(file, 'utf8').catch((cause: unknown) => {
    throw new LoreError('setup', `${flag}: the file cannot be read (${String(systemErrorCode(cause))}).`, {
      hint: 'Give the path of a file that this user may read.',
    });
  });
  const secret = text.replace(/[\r\n]+$/, '');
  if (secret !== '') return secret;
  throw new LoreError('setup', `${flag}: the file is empty.`, { hint: 'Write the secret into it.' });
}
