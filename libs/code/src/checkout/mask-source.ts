import { maskKeepingLines } from '@lorepool/secrets';
import { grammarOf } from '../languages';

const GAP = String.raw`[ \t]{0,20}`;
const NAME = String.raw`(?<name>pass(?:word|wd|phrase)|[_-](?:pass|pwd)|secret|token|(?:api|access|secret|private|encryption|signing|master)[_-]?key)(?:[_-]?base)?`;
/** As in `: &'static str`, `: Optional[str]` and Go's ` string`. */
const TYPE = String.raw`(?::[ \w&'[\]|]{1,30}| \w{1,20})?`;
const ASSIGNS = String.raw`["']?\]?${TYPE}${GAP}(?::=|=>|[:=])`;
/** A setter's argument, or what stands in for a variable that is not set. */
const SUPPLIES = String.raw`\(|["'],|["']?[\])]?${GAP}(?:\|\||\?\?| or )`;

/** In code a secret is a string. */
const QUOTED = new RegExp(
  String.raw`(?<before>${NAME}(?:(?<assigns>${ASSIGNS})|${SUPPLIES})${GAP}[bru]?(?<quote>["'\x60]))(?<value>[^\s"'\x60]{6,200})(?=\k<quote>)`,
  'gi',
);
/** In a file of settings it may be the next word, after a Dockerfile's `ENV NAME` or an XML tag too. */
const BARE = new RegExp(
  String.raw`(?<before>${NAME}(?:${ASSIGNS}|>|(?<=^ENV \w{1,60}) )${GAP})(?<value>[\w+/=!@#$%^&*~.-]{8,200})(?=\s|</|$)`,
  'gim',
);

/** A template, a variable or its name, a path, an address or a mask. */
const REFERENCE =
  /[$#]\{|\{\w*\}|\{\{|^\$(?:\(|[A-Za-z_]\w*$)|^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^[</.[]|^%[(\w]|:\/\/|\[masked:/;
const SHORTEST_PHRASE = 12;

interface Found {
  before: string;
  name: string;
  assigns?: string;
  value: string;
}

/** Masks what the daemon would, and what is given to a name such as `password`. Adds to `kinds` what it found. */
export async function maskSource(path: string, text: string, kinds: Set<string>): Promise<string> {
  const mask = (whole: string, ...rest: unknown[]): string => {
    const found = rest.at(-1) as Found;
    if (!isSecret(found)) return whole;
    kinds.add('password');
    return `${found.before}[masked:password]`;
  };
  const masked = (await maskKeepingLines(text, kinds)).replace(QUOTED, mask);
  return grammarOf(path) === undefined ? masked.replace(BARE, mask) : masked;
}

function isSecret({ name, assigns, value }: Found): boolean {
  if (REFERENCE.test(value) || !/[a-z]/i.test(value)) return false;
  if (/\d/.test(value)) return true;
  // Words alone may be a parser's token, or spell their own name, as in `RESET_PASSWORD = 'auth/resetPassword'`.
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z]/g, '');
  const isName = letters(name) === 'token' || letters(value).endsWith(letters(name));
  return assigns !== undefined && value.length >= SHORTEST_PHRASE && !isName;
}
