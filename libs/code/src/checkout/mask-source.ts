import { maskKeepingLines } from '@lorepool/secrets';
import { grammarOf } from '../languages';

const SETTING = String.raw`(?:password|passwd|secret|token|(?:api|access|secret|private)[_-]?key)["']?(?:: ?\w{1,20})?[ \t]{0,20}(?::=|=>|[:=])[ \t]{0,20}`;
/** Letters and digits, with nothing that would make it an address, a template or a mask. */
const VALUE = String.raw`(?=[^\s"']{0,200}\d)(?=[^\s"']{0,200}[a-z])[\w+=!@#%^&*~-][\w+/=!@#$%^&*~.-]{7,200}`;
/** In code a secret is a string. In a file of settings it may be all that follows on its line. */
const QUOTED = new RegExp(`(${SETTING}["'\`])${VALUE}(?=["'\`])`, 'gi');
const BARE = new RegExp(`(${SETTING})${VALUE}$`, 'gim');

/** Masks what the daemon would, and what is assigned to a name such as `password`. Adds to `kinds` what it found. */
export async function maskSource(path: string, text: string, kinds: Set<string>): Promise<string> {
  const mask = (_whole: string, setting: string): string => {
    kinds.add('password');
    return `${setting}[masked:password]`;
  };
  const masked = (await maskKeepingLines(text, kinds)).replace(QUOTED, mask);
  return grammarOf(path) === undefined ? masked.replace(BARE, mask) : masked;
}
