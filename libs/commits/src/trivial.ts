// Commits that tell nobody why anything is as it is. In doubt, a commit is kept.
import { posix } from 'node:path';
import type { Commit } from './log';
import { parseMessage } from './message';

export type Triviality =
  'merge' | 'unfinished' | 'typo' | 'formatting' | 'version' | 'dependency' | 'lockfile' | 'empty';

const anyOf = (words: string): RegExp =>
  new RegExp(`^(?:${words.trim().split(/\s+/).join('|')})(?:e?s|e?d|ing)?$`, 'u');

/** Words that fit any commit. */
const FILLER = anyOf(`
  a an the some more few and or of to for in on from with per after all it this that my up again another other back now
  fix bugfix hotfix bug update updating change changing add remove removing edit tweak adjust modify modified modification
  improve improvement refactor clean cleanup tidy polish make made do done run ran apply applied address try work save saving
  minor small little quick misc various final last latest new initial first forgot forgotten missing oops
  commit code file stuff thing test doc comment review feedback suggestion nit pr ci build error issue warning
  readme changelog upload via create delete progress happy pass please no message [0-9]+`);
const FORMATTING = anyOf(`
  (?:re|auto)?format(?:ting|ted|ter)? (?:go|rust)?fmt (?:es|py|ts|style)?lint(?:er)? prettier black ruff rubocop clippy isort clang
  style styling cosmetic whitespace space tab trailing blank line newline (?:re)?indent(?:ation)? sort import`);
const RELEASING = anyOf(
  'release releasing version bump prepare prep publish tag cut next development iteration snapshot upgrade package dep dependency dependencies',
);
const VERSION = /^(?:\S+@)?(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)(?:[-+.]?[a-z][\w.-]*)?$/;
const FILE = /^\S*\.[a-z]\w{0,9}$/;
const LOCKFILE =
  /(?:[.-]lock(?:b|file|\.json|\.ya?ml|\.hcl)?|^go(?:\.work)?\.sum|shrinkwrap\.(?:json|yaml)|^Package\.resolved)$/;

const TYPO =
  /\b(?:typos?|misspell\w*|(?:fix|correct)\w* (?:\w+ )?(?:spelling|grammar|punctuation|wording)|(?:spelling|grammar) (?:fix|mistake|error)\w*)\b|^(?:spelling|grammar|wording)$/i;
const REASON =
  /\b(?:because|since|so that|so (?:we|it|the)|otherwise|due to|in order to|to (?:avoid|prevent|keep|stop)|which|caus(?:es?|ed|ing)|br(?:eaks?|oke)|CVE-\d+)\b/i;
const BOT = /\[bot\]|\b(?:dependabot|renovate|greenkeeper|snyk|depfu|pyup)\b|\bbot\b/i;
const BUMPS =
  /\bdep(?:s|endenc\w+)\b|\b(?:bump|update|upgrade|pin)\b.*(?:\bto v?\d|\bgroup\b|\bdigest\b)|\block ?file|autoupdate/i;

/** An emoji's name, `[tag]`, a ticket or a pull request's number. */
const DECORATION = /:\w+:|\[[^\]]{0,40}\]|\(?[#!]\d+\)?|^\s*[A-Z][A-Z\d]+-\d+:?/g;
/** `fix(parser)!:`, `net/http:` and the like. */
const PREFIX = /^\W*([\w./-]+)(?:\(([^)]*)\))?(!?):\s+/;
/** Enough to say why. */
const SENTENCE_WORDS = 4;
const LONGEST_READ = 2000;

const segmenter = new Intl.Segmenter('en', { granularity: 'word' });

export function trivialMessage({
  parents,
  author,
  email,
  message,
}: Pick<Commit, 'parents' | 'author' | 'email' | 'message'>): Triviality | undefined {
  const { subject, body } = parseMessage(message.slice(0, LONGEST_READ));
  if (
    parents.length > 1 ||
    /^Merge (?:(?:remote-tracking )?branch(?:es)? '|pull request #|(?:tag|commit) ')/.test(subject)
  )
    return 'merge';
  if (/^(?:fixup|squash|amend)!/.test(subject)) return 'unfinished';
  if (/^(?:revert|reapply)\b/i.test(subject.replace(DECORATION, '').trim())) return undefined;
  if (BOT.test(`${author} ${email}`) && BUMPS.test(subject)) return 'dependency';

  const kind = REASON.test(subject) ? undefined : kindOf(subject);
  // A release's body lists other commits, and their reasons are not its own.
  return explains(kind === 'version' ? withoutLists(body) : body) ? undefined : kind;
}

export function trivialFiles({ message }: Pick<Commit, 'message'>, files: string[]): Triviality | undefined {
  const { subject, body } = parseMessage(message.slice(0, LONGEST_READ));
  const onlyLocks = files.length > 0 && files.every((file) => LOCKFILE.test(posix.basename(file)));
  return onlyLocks && !/^revert\b/i.test(subject) && !REASON.test(subject) && !explains(body)
    ? 'lockfile'
    : undefined;
}

function kindOf(subject: string): Triviality | undefined {
  if (
    /^\W*(?:wip|work in progress|checkpoint)\b|[[(]wip[\])]|\bwip\W*$|^(?:tmp|temp|fixup|squash)(?::|$)/i.test(
      subject,
    )
  )
    return 'unfinished';
  const plain = subject.replace(DECORATION, ' ').trim();
  const [prefix = '', type = '', scope = '', breaking] = PREFIX.exec(plain) ?? [];
  const rest = plain.slice(prefix.length);
  if (breaking) return undefined;
  if (
    TYPO.test(rest) &&
    !/\bthat\b/i.test(rest) &&
    type !== 'feat' &&
    !/^(?:add|allow|support|detect|handle|tolerate)/i.test(rest)
  )
    return 'typo';

  const words = wordsOf(rest);
  const telling = tellingWords(rest);
  // "Fix formatting in the parser" names a place, and "Format dates in UTC" a purpose.
  const doing = tellingWords(rest.replace(/\s(?:in|across|with|using)\s.*/i, '')).filter(
    (word) => word !== 'cargo' && word !== 'go',
  );
  if (doing.length > 0 && doing.every((word) => FORMATTING.test(word)) && type !== 'feat')
    return 'formatting';

  const others = telling.filter(
    (word) => !RELEASING.test(word) && !VERSION.test(word) && !/^\d+(?:\.\d+)+$/.test(word),
  );
  const namesRelease = [...words, type, scope].some((word) => RELEASING.test(word) || /^updat/.test(word));
  // One other word is the package's name.
  const mostOthers = namesRelease && telling.some((word) => VERSION.test(word)) ? 1 : 0;
  if (telling.length > others.length && others.length <= mostOthers) return 'version';

  if (type === 'style' && !/\b(?:css|colou?r|font|layout|theme|button)/i.test(rest)) return 'formatting';
  return telling.length === 0 || (words.length === 1 && prefix === '') ? 'empty' : undefined;
}

function explains(body: string): boolean {
  const prose = body.replace(/https?:\/\/\S+|^(?:closes|fixes|resolves|refs?|see)\b:? ?\S+$/gim, '');
  const says = prose.split('\n').filter((line) => kindOf(line.replace(/^\s*[-*] /, '')) === undefined);
  return REASON.test(prose) || wordsOf(says.join(' ')).length >= SENTENCE_WORDS;
}

const withoutLists = (body: string): string => body.replace(/^\s*(?:[-*+#] ?|\s\s).*$/gm, '');

const tellingWords = (text: string): string[] =>
  wordsOf(text).filter((word) => !FILLER.test(word) && (!FILE.test(word) || VERSION.test(word)));

/** A path or a version is one word. A script without spaces is split by the dictionary. */
function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .split(/\s+/)
    .flatMap((token) => {
      const bare = token.replace(/^[^\p{L}\p{N}.@]+|[^\p{L}\p{N}]+$/gu, '');
      if (/^[!-~]*$/.test(bare)) return /\w/.test(bare) ? [bare] : [];
      return [...segmenter.segment(bare)]
        .filter(({ isWordLike }) => isWordLike)
        .map(({ segment }) => segment);
    });
}
