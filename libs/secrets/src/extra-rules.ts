import type { Finding } from './finding';

const pattern = (source: string, flags = ''): RegExp => new RegExp(source, `dg${flags}`);

/** Not glued to a longer word. */
const START = '(?<![A-Za-z0-9])';
/** Printable ASCII less quotes and brackets, which end a URL in prose or JSON. */
const IN_URL = '(?:(?![\\s"\'`<>])[!-~])';
const SCHEME_AND_USER = `://(?:(?![:/?#[])${IN_URL}){0,256}:`;
/** What may stand between the lines of a key: spaces, a quoted or escaped line break. */
const KEY_GAP = '(?:[\\s>#"\',+]|\\\\[nr]){1,40}';
const KEY_MARK = '[A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----';

/** What secretlint's preset leaves out. Where a pattern has a group, only that is the secret. */
const RULES: [kind: string, pattern: RegExp][] = [
  // The preset wants a whole, valid key; a cut or quoted one is as secret. Prose about the markers has no body.
  [
    'privatekey',
    pattern(
      `-----BEGIN ${KEY_MARK}(?:${KEY_GAP}(?:Proc-Type|DEK-Info|Version|Comment): [^\\n\\\\]{1,100}){0,4}` +
        `(?:(?:${KEY_GAP})?[A-Za-z0-9+/=]{20,}(?![A-Za-z0-9+/=]))+` +
        `(?:(?:${KEY_GAP}[A-Za-z0-9+/=]{1,19}){0,2}(?:${KEY_GAP})?-----END ${KEY_MARK})?`,
    ),
  ],
  ['privatekey', pattern(`${START}AGE-SECRET-KEY-1[A-Z0-9]{50,}`)],

  // An image's tag and digest look like a password and a host.
  ['password', pattern(`${SCHEME_AND_USER}((?:(?![/?#])${IN_URL}){1,256})@(?!sha256:)`)],
  // A password may hold / ? or #, unless what precedes them is a port.
  [
    'password',
    pattern(
      `${SCHEME_AND_USER}(?![\\d$}{A-Z_]*[\\d}][/?#])((?:(?![@/?#])${IN_URL}){1,128}[/?#](?:(?!@)${IN_URL}){0,128})@(?!sha256:)`,
    ),
  ],
  ['password', pattern(`://([A-Za-z0-9]{32,})@`)],
  [
    'password',
    pattern(
      `[?&;](?:password|passwd|pwd|accountkey|client_secret|(?:access_)?token|api_?key)=((?:(?![&#;])${IN_URL})*[\\w=+/}*%])`,
      'i',
    ),
  ],

  ['aws', pattern(`${START}(?:AKIA|ASIA)[A-Z0-9]{16}\\b`)],
  [
    'aws',
    pattern(
      `${START}(?:AKIA|ASIA)[A-Z0-9]{16}\\b[^]{1,60}?${START}((?=\\S{0,39}[A-Z])[A-Za-z0-9+/]{40})(?![A-Za-z0-9+/])`,
    ),
  ],
  ['google', pattern(`${START}(?:AIza[\\w-]{35}|GOCSPX-[\\w-]{24,}|ya29\\.[\\w-]{30,})`)],
  ['anthropic', pattern(`${START}sk-ant-[a-z]{3,5}\\d\\d-[\\w-]{32,}`)],
  ['pypi', pattern(`${START}pypi-AgE[\\w-]{50,}`)],
  ['stripe', pattern(`${START}whsec_[A-Za-z0-9+/]{24,}`)],
  ['gitlab', pattern(`${START}gl(?:rt|dt|ptt|cbt|oas)-[\\w-]{20,}`)],
  ['digitalocean', pattern(`${START}do[por]_v1_[0-9a-f]{64}`)],
  ['jwt', pattern(`(?<![\\w-])eyJ[\\w-]{8,}\\.eyJ[\\w-]{8,}\\.[\\w-]{16,}`)],
  ['lorepool', pattern(`${START}lore_(?=[\\w-]{0,42}[A-Z])[\\w-]{43}(?![\\w-])`)],
  ['authorization', pattern(`\\b[Bb]earer +((?=[\\w.~+/-]{0,200}\\d[\\w.~+/-]{0,200}\\d)[\\w.~+/-]{24,}=*)`)],
  ['authorization', pattern(`\\bAuthorization["']?: *["']?Basic +([A-Za-z0-9+/]{8,}=*)`, 'i')],
];

/** Stands for a secret without being one: `$PASS`, `${pass}`, `$(PASS)`, `%PASS%`, `YOUR_API_KEY`, `***`, a mask. */
const PLACEHOLDER =
  /^(?:\$(?:[A-Z_][A-Z\d_]*|[a-z_]+)|\$?\{.*\}|\$\(.*|%\w+%|[A-Z]+(?:_[A-Z]+)+|\*+|\[masked:.*)$/;

export function findWithExtraRules(text: string): Finding[] {
  return RULES.flatMap(([kind, rule]) =>
    Array.from(text.matchAll(rule), ({ indices }) => indices?.[1] ?? indices?.[0])
      .filter((range) => range !== undefined)
      .filter((range) => !PLACEHOLDER.test(text.slice(...range)))
      .map(([start, end]) => ({ kind, start, end })),
  );
}
