import type { Finding } from './finding';

/** What secretlint's preset leaves out. Where a pattern has a group, only that is the secret. */
const PATTERNS: Record<string, RegExp> = {
  // The preset wants a whole, valid key; a cut or reflowed one is as secret.
  privatekey:
    /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----BEGIN )[^])*?-----END [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----|(?:(?:\s|\\n)+[A-Za-z0-9+/=]{16,})+)/dg,
  password: /:\/\/[^\s:/?#]{0,256}:([^\s/?#]{1,256})@(?=[\w[])/dg,
  'url-secret': /[?&](?:password|passwd|pwd|client_secret|access_token|api_?key)=([^\s&#"'`]+)/dgi,
  aws: /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/dg,
  google: /\bAIza[\w-]{35}(?![\w-])/dg,
  jwt: /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}/dg,
  bearer: /\bBearer +((?=[\w.~+/-]{0,200}\d)[\w.~+/-]{24,}=*)/dg,
  lorepool: /\blore_[\w-]{43}(?![\w-])/dg,
};

/** Stands for a secret without being one: `$PASSWORD`, `${DB_PASS}`, `{{ pass }}`, `<password>`, `***`. */
const PLACEHOLDER = /^(?:\$[A-Z_][A-Z0-9_]*|\$?\{.*\}|<.*>|%\w+%|\*+|\[masked:[\w-]+\])$/;

export function findWithExtraRules(text: string): Finding[] {
  return Object.entries(PATTERNS).flatMap(([kind, pattern]) =>
    Array.from(text.matchAll(pattern), ({ indices }) => indices?.[1] ?? indices?.[0])
      .filter((range) => range !== undefined)
      .filter((range) => !PLACEHOLDER.test(text.slice(...range)))
      .map(([start, end]) => ({ kind, start, end })),
  );
}
