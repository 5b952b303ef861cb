// What one hook of a conversation leaves for the next. They hold no text of it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { laptopFile } from '@lorepool/client';
import { systemErrorCode } from '@lorepool/contract/light';
import { digest } from './digest';
import { removeIfOlder } from './old-files';

type Note = 'origin' | 'context-owed' | 'captured' | 'prompted';

/** Long enough for one start. By the next, that origin's hooks may have been removed. */
const CLAIM_MS = 30_000;

export const NOTES_FOLDER = laptopFile('conversations');

export interface Notes {
  read: (note: Note) => string | undefined;
  write: (note: Note, value: string) => void;
  /** The first origin to start a conversation serves it, so that the agent gets each block once. */
  claim: (origin: string) => boolean;
}

/** A note that cannot be kept costs a repeat at worst, so it stops no hook. */
export function conversationNotes(conversation: string | undefined): Notes {
  if (conversation === undefined) return { read: () => undefined, write: () => undefined, claim: () => true };
  const fileOf = (note: Note): string => join(NOTES_FOLDER, `${digest(conversation)}.${note}`);
  const read = (note: Note): string | undefined =>
    existsSync(fileOf(note)) ? readFileSync(fileOf(note), 'utf8') : undefined;

  function save(note: Note, value: string, flag: 'w' | 'wx'): string | undefined {
    try {
      mkdirSync(NOTES_FOLDER, { recursive: true, mode: 0o700 });
      writeFileSync(fileOf(note), value, { flag });
      return undefined;
    } catch (error) {
      return systemErrorCode(error);
    }
  }
  return {
    read,
    write: (note, value) => void save(note, value, 'w'),
    claim(origin): boolean {
      removeIfOlder(fileOf('origin'), CLAIM_MS);
      return save('origin', origin, 'wx') !== 'EEXIST' || read('origin') === origin;
    },
  };
}
