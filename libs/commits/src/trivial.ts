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
  readme changelog create delete happy pass please no message [0-9]+`);
const TOOLS = `formatter (?:go|rust)fmt (?:es|py|ts|style)lint linter prettier black ruff rubocop clippy isort clang-format`;
const TOOL = anyOf(TOOLS);
const FORMATTING = anyOf(`
  ${TOOLS} (?:re|auto)?format(?:ting|ted|ter)? fmt lint style cosmetic whitespace newline (?:re)?indent(?:ation)?`);
/** About formatting only beside another such word: "Sort imports", but "Fix sorting". */
const LAYOUT = anyOf('space tab trailing blank line sort import unused cargo go');
const RELEASING = anyOf(
  'release releasing version bump prepare prep publish tag cut next development iteration snapshot upgrade package dep dependency dependencies',
);
const VERSION = /^(?:\S+@)?(?:v\d+(?:\.\d+)*|\d+\.\d+\.\d+)(?:[-+.]?[a-z][\w.-]*)?$/;
const FILE = /^\S*\.[a-z]\w{0,9}$/;
const LOCKFILE =
  /(?:[.-]lock(?:b|file|\.json|\.ya?ml|\.hcl)?|^go(?:\.work)?\.sum|shrinkwrap\.(?:json|yaml)|^Package\.resolved)$/;

const UNFINISHED =
  /^\W*(?:wip|work in progress)\b|[[(]wip[\])]|\bwip\W*$|^(?:tmp|temp|fixup|squash|checkpoint)\W*$/i;
const ADDS = /^(?:add|allow|support|detect|handle|tolerate|remove|drop)/i;
/** Not where typos are the topic, as in "typo tolerance" or "tolerant of typos". */
const TYPO =
  /\b(?:(?:fix|correct)\w* (?:\w+ ){0,3}typos?|(?<!\b(?:of|for|to|with|on) )typos?(?! (?!(?:in|on|at|and|fix\w*)\b)[a-z]+\b(?!\.\w))|misspell\w*|(?:fix|correct)\w* (?:\w+ )?(?:spelling|grammar|punctuation|wording)|(?:spelling|grammar) (?:fix|mistake|error)\w*)\b|^(?:spelling|grammar|wording)$/i;
const REASON =
  /\b(?:because|since|so that|so (?:we|it|the)|otherwise|due to|in order to|to (?:avoid|prevent|keep|stop)|which|caus(?:es?|ed|ing)|br(?:eaks?|eaking|oke)|CVE-\d+)\b/i;
const BOT = /\[bot\]|\b(?:dependabot|renovate|greenkeeper|snyk|depfu|pyup)\b|\bbot\b/i;
const BUMPS =
  /\bdep(?:s|endenc\w+)\b|\b(?:bump|update|upgrade|pin)\b.*(?:\bto v?\d|\bgroup\b|\bdigest\b)|\block ?file|autoupdate/i;

/** An emoji's name, `[tag]`, a ticket or a pull request's number. */
const DECORATION = /:\w+:|\[[^\]]{0,40}\]|\(?[#!]\d+\)?|^\s*[A-Z][A-Z\d]+-\d+:?/g;
/** `fix(parser)!:`, `net/http:` and the like. */
const PREFIX = /^\W*([\w./-]+)(?:\([^)]*\))?(!?):\s+/;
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
  if (UNFINISHED.test(subject)) return 'unfinished';
  const plain = subject.replace(DECORATION, ' ').trim();
  const [prefix = '', type = '', breaking] = PREFIX.exec(plain) ?? [];
  const rest = plain.slice(prefix.length);
  if (breaking) return undefined;
  // GitHub's own message.
  if (rest === 'Add files via upload') return 'empty';
  const label = subject.slice(0, Math.max(0, subject.indexOf(rest.slice(0, 6))));
  const addsSomething = type === 'feat' || ADDS.test(rest);
  if (!addsSomething && TYPO.test(rest) && !/\bthat\b/i.test(rest)) return 'typo';
  // To take up a tool, or to drop it, is a decision.
  const [, object = '', ...more] = wordsOf(rest);
  if (addsSomething && more.length === 0 && TOOL.test(object)) return undefined;
  if (type !== 'feat' && isFormatting(type, rest)) return 'formatting';
  if (!addsSomething && isVersion(label, rest)) return 'version';

  // "Update README.md" says no more than the commit's files do.
  const namesFile = addsSomething && wordsOf(rest).some((word) => FILE.test(word));
  const namesFeature = type === 'feat' && wordsOf(rest).length > 1;
  const isOneWord = wordsOf(rest).length === 1 && prefix === '';
  return isOneWord || (tellingWords(rest).length === 0 && !namesFile && !namesFeature) ? 'empty' : undefined;
}

function isFormatting(type: string, subject: string): boolean {
  // Some teams give that type to a change of looks.
  if (type === 'style') return !/\b(?:css|colou?r|font|layout|theme)/i.test(subject);
  // "Fix formatting in the parser" names a place, and "Format dates in UTC" a purpose.
  const words = tellingWords(subject.replace(/\s(?:in|across|with|using)\s.*/i, ''));
  const isClear = words.length > 1 || words.some((word) => FORMATTING.test(word));
  return isClear && words.every((word) => FORMATTING.test(word) || LAYOUT.test(word));
}

/** `label` is what stands before the subject proper, such as `chore(deps):` or `[release]`. */
function isVersion(label: string, subject: string): boolean {
  if (/\bdep(?:s|endencies)\b/i.test(label) && /^(?:update|upgrade|bump)/i.test(subject)) return true;
  const telling = tellingWords(subject);
  const others = telling.filter(
    (word) => !RELEASING.test(word) && !VERSION.test(word) && !/^\d+(?:\.\d+)+$/.test(word),
  );
  const namesRelease = wordsOf(`${label.replace(/\W/g, ' ')} ${subject}`).some(
    (word) => RELEASING.test(word) || /^updat/.test(word),
  );
  // One other word is the package's name.
  const mostOthers = namesRelease && telling.some((word) => VERSION.test(word)) ? 1 : 0;
  return telling.length > others.length && others.length <= mostOthers;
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
