import type { z } from 'zod';
import { contract, type Input, type OperationName } from './contract';
import { LoreError } from './errors';
import { LIMITS } from './vocabulary';

const ISSUES_SHOWN = 3;
const ISSUE_LENGTH = 300;
/** As in items.0.scope. Anything deeper is invalid anyway, and is not walked. */
const DEEPEST_FIELD = 3;

export function parseInput<Name extends OperationName>(name: Name, body: unknown): Input<Name> {
  const schema = contract[name].input;
  refuseLongLists(body);
  const parsed = schema.safeParse(withoutNulls(body));
  if (parsed.success) return parsed.data as Input<Name>;

  const { issues } = parsed.error;
  const causes = issues.slice(0, ISSUES_SHOWN).map(describeIssue).join('; ');
  if (issues.some((issue) => issue.code === 'custom' && issue.params?.tooLarge === true)) {
    throw new LoreError('too_large', `${causes}.`, {
      hint: 'Nothing was stored. Split it into shorter statements, one decision or fact each.',
    });
  }
  throw new LoreError('invalid_input', `${causes}.`, {
    hint: `${name} takes a JSON object with: ${Object.keys(schema.shape).join(', ') || 'no fields'}.`,
  });
}

/** zod reports on every element before it looks at a list's length, which takes seconds for a huge one. */
function refuseLongLists(value: unknown, path: string[] = []): void {
  if (typeof value !== 'object' || value === null || path.length > DEEPEST_FIELD) return;
  const isList = Array.isArray(value);
  if ((isList ? value : Object.keys(value)).length > LIMITS.batchItems) {
    const where = path.join('.').slice(0, ISSUE_LENGTH) || 'input';
    throw new LoreError('too_large', `${where}: has more than ${LIMITS.batchItems} entries.`, {
      hint: 'Nothing was stored. Send them in several calls.',
    });
  }
  for (const [key, child] of Object.entries(value)) refuseLongLists(child, [...path, key]);
}

/** Many clients send null for what they leave out, and lists give out a null cursor. */
function withoutNulls(value: unknown, depth = 0): unknown {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_FIELD) return value;
  if (Array.isArray(value)) return value.map((item) => withoutNulls(item, depth + 1));
  const given = Object.entries(value).filter(([, child]) => child !== null);
  return Object.fromEntries(given.map(([key, child]) => [key, withoutNulls(child, depth + 1)]));
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const message = issue.message.replace(/^Invalid input: expected \w+, received undefined$/, 'is required');
  return `${issue.path.join('.') || 'input'}: ${message}`.slice(0, ISSUE_LENGTH);
}
