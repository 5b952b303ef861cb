import type { ConflictKind, MemoryKind, Severity } from '@lorepool/contract';

const anyOf = (...patterns: string[]): RegExp => new RegExp(`\\b(?:${patterns.join('|')})\\b`, 'i');

const HARD_RULE = anyOf(
  "must|mustn't|shall|never|always|forbidden|prohibited|banned|mandatory|require[sd]?|only",
  "(?:may|can) ?not|not (?:allowed|permitted)|under no circumstances|^(?:do not|don['’]t|no)",
);

const HIGH_STAKES = anyOf(
  // Security. A key is a secret unless it is one of a data structure's.
  'passwords?|passphrases?|secrets?|credentials?|(?:access|auth|api|bearer|refresh|session) tokens?',
  '(?<!(?:cache|primary|foreign|partition|sort|map|object|json|translation|idempotency) )keys?',
  '(?:un|de)?(?:en)?crypt\\w*|tls|plain ?text|(?:un)?auth(?:enticat|ori[sz])\\w*|mfa|2fa|permissions?|signatures?',
  // Data loss.
  'backups?|backed up|data loss|hard.delet\\w*|(?:delet|drop|truncat|wip|purg)\\w* (?:\\w+ ){0,2}(?:data|tables?|rows?|records?|databases?)',
  // Money.
  'card (?:numbers?|data|details)|credit cards?|pans?|cv[vc]|money|monetary|charg(?:e[sd]?|ing)|refunds?|payouts?|ledger',
  // Compliance.
  'pii|gdpr|hipaa|pci|personal (?:data|information)|customer data|consent|audit (?:logs?|trail)|complian\\w+',
);

const STYLE = anyOf(
  'prefer\\w*|style|naming|indent\\w*|tabs|semicolons?|quotes|(?:camel|snake|kebab|pascal).?case',
  'formatt\\w+|line length|comments?|docstrings?|spelling|emojis?|commit messages?|trailing',
);

const ARCHITECTURE = anyOf(
  'architect\\w+|monolith|microservices?|monorepo|source of truth|(?:own|shared?) (?:\\w+ )?database',
  'a?synchronous(?:ly)?|event.driven|message (?:bus|broker|queue)|communicates?|depends? on|stateless',
);

export interface Weighed {
  statement: string;
  kind: MemoryKind;
}

/** The design's table, read from the words of the two statements and the kinds of their memories. */
export function severityOf(sides: [Weighed, Weighed], clash: ConflictKind): Severity {
  const mentions = (pattern: RegExp): boolean => sides.some(({ statement }) => pattern.test(statement));
  const isKind = (wanted: MemoryKind): boolean => sides.some(({ kind }) => kind === wanted);
  const hard = isKind('rule') || mentions(HARD_RULE);

  if (hard && mentions(HIGH_STAKES)) return 'critical';
  if (mentions(STYLE) && !mentions(HIGH_STAKES)) return 'low';
  if (hard) return 'high';
  // A changed number is configuration, whatever it configures.
  if (clash === 'value') return 'medium';
  return isKind('decision') || mentions(ARCHITECTURE) || mentions(HIGH_STAKES) ? 'high' : 'medium';
}
