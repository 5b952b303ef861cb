// How English states each relation. "X call Y" reads: X calls Y.

/**
 * The first word is the subject, and `be` marks a passive or the verb itself. `_` is any noun phrase, `we` the
 * team or an order, `|` a choice, and `?` makes a word optional. "X verb Y" also gives "Y be verb by X".
 */
const WORDINGS: Record<string, string[]> = {
  uses: [
    'X use|import|embed|bundle|wrap Y',
    'X be build|write|implement|make in|with|on Y',
    'X be base on Y',
    'X be back|power by Y',
    'X send|deliver _ through|via Y',
    'we use|import Y in X',
    'we use Y for|as _ in X',
    'Y be use for|as _ by X',
  ],
  calls: [
    'X call|invoke|query|poll|hit Y',
    'X talk|connect|delegate to Y',
    'X communicate with Y',
    'we call|query Y from X',
  ],
  depends_on: ['X depend|rely on|upon Y', 'X require|need Y'],
  owns: [
    'X own|maintain|lead Y',
    'X be responsible for Y',
    'X be owner|maintainer of|for Y',
    'X look after Y',
  ],
  replaces: [
    'X replace|supersede Y',
    'Y be replace with X',
    '_ replace Y with|by X',
    '_ swap Y for X',
    '_ move|migrate|switch _? from|off Y to|onto X',
    '_ move|migrate|switch _? to X from Y',
    'Y be deprecate|drop|retire in favour|favor of X',
    '_ deprecate|drop|retire Y in favour|favor of X',
  ],
  chosen_over: ['_ choose|pick|prefer X over|to Y', '_ use|choose|pick X instead|rather of|than Y'],
  writes_to: [
    'X write|save|persist|upload|append|log _? to|into Y',
    'X store|save|persist|keep|cache|record _ in Y',
    'Y be write to by X',
  ],
  reads_from: ['X read|load|fetch|pull|consume|get _? from Y', 'X read|consume Y', 'X subscribe|listen to Y'],
  sends_to: ['X send|publish|emit|push|post|forward|route|export|ship|stream _? to Y'],
  stored_in: ['X be store|keep|cache|persist|save in Y'],
  configures: ['X configure|control|set|provision Y', 'Y be configure|set|control in|through|via|with X'],
  runs_on: ['X run on|in Y', 'X be deploy|host on|to|in Y'],
  defined_in: ['X live in|under Y', 'X be define|declare|locate in Y'],
  part_of: ['X be part of Y', 'X belong to Y'],
  alias: [
    'Y be rename to|as? X',
    '_ rename Y to|as X',
    'X be know as Y',
    'X be call|name Y',
    'X be short|alias|name|codename for Y',
    'X stand for Y',
  ],
};

const IRREGULAR: Record<string, string> = {
  built: 'build',
  wrote: 'write',
  written: 'write',
  made: 'make',
  led: 'lead',
  chose: 'choose',
  chosen: 'choose',
  kept: 'keep',
  sent: 'send',
  known: 'know',
};

export interface Step {
  choices: string[];
  isOptional: boolean;
}

export interface Frame {
  type: string;
  subject: string;
  isPassive: boolean;
  /** What follows the verb. */
  steps: Step[];
}

const frames = new Map<string, Frame[]>();

function add(type: string, wording: string): void {
  const [subject = '', ...words] = wording.split(' ');
  const isCopula = words[0] === 'be' && /^(?:responsible|owner|part|short)/.test(words[1] ?? '');
  const isPassive = words[0] === 'be' && !isCopula;
  const [verbs = '', ...rest] = words.slice(isPassive ? 1 : 0);
  const steps = rest.map((word) => ({
    choices: word.replace('?', '').split('|'),
    isOptional: word.endsWith('?'),
  }));
  for (const verb of verbs.split('|'))
    frames.set(verb, [...(frames.get(verb) ?? []), { type, subject, isPassive, steps }]);
  if (subject === 'X' && !isPassive && rest.join() === 'Y') add(type, `Y be ${verbs} by X`);
}

for (const [type, wordings] of Object.entries(WORDINGS)) for (const wording of wordings) add(type, wording);

/** The frames of a verb in any of its forms. */
export function framesOf(word: string): Frame[] {
  if (/^(?:is|are|was|were)$/.test(word)) return frames.get('be') ?? [];
  const stem = word.replace(/ie[sd]$/, 'y').replace(/(?:es|s|ed|ing)$/, '');
  const bases = [word, Object.hasOwn(IRREGULAR, word) ? IRREGULAR[word] : stem];
  if (stem !== word) bases.push(`${stem}e`, stem.replace(/(.)\1$/, '$1'));
  return bases.map((base) => frames.get(base ?? '')).find(Boolean) ?? [];
}

export const isPast = (word: string): boolean =>
  /[^e]ed$|^(?:was|were|had|did)$/.test(word) || Object.hasOwn(IRREGULAR, word);

export const isThirdPerson = (word: string): boolean => /[^s]s$/.test(word);
