import { normalPath } from '@lorepool/search';

/** Longer names are not kept: they are hashes or pasted data, and would not fit an index's page. */
export const LONGEST_NAME = 300;

const SHORT_FORMS: [RegExp, string][] = [
  [/svc$/, 'service'],
  [/db$/, 'database'],
  // The orders service is the order service.
  [/s(?=(?:service|database|api|table)$)/, ''],
];

/** Only the same singular matters, not a real one: "caches" and "cache" both end in "cach". */
const SINGULAR: [RegExp, string][] = [
  [/(?<=..)ies?$/, 'y'],
  [/(?<=ch|sh|x|ss)es?$/, ''],
  [/(?<=[aeiouy].{0,3}[^sui]|..[aeoy]|api)s$/, ''],
];

/** The same for every spelling of a name: PaymentService, payment-svc and "payment services". */
export function keyOf(name: string): string {
  const lower = normalPath(name.normalize('NFKC').toLowerCase());
  if (/\/|^\./.test(lower)) return lower;
  const letters = lower
    .normalize('NFD')
    .replace(/(?<=\p{sc=Latin})\p{M}+|[^\p{L}\p{M}\p{N}+#]/gu, '')
    .normalize();
  const endings = letters.length > 3 ? [...SINGULAR, ...SHORT_FORMS] : SHORT_FORMS;
  return endings.reduce((key, [ending, replacement]) => key.replace(ending, replacement), letters);
}

/** "paymentService" and "payment-service" both give "payment" and "service". */
export function partsOf(name: string): string[] {
  return (name.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+|\p{N}+/gu) ?? []).map((part) =>
    part.toLowerCase(),
  );
}
