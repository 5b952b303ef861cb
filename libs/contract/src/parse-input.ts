import type { z } from 'zod';
import { contract, type Input, type OperationName } from './contract';
import { LoreError } from './errors';
import { LIMITS } from './vocabulary';

const ISSUES_SHOWN = 3;
const ISSUE_LENGTH = 300;

export function parseInput<Name extends OperationName>(name: Name, body: unknown): Input<Name> {
  const schema = contract[name].input;
  refuseLongLists(body);
  const parsed = schema.safeParse(body);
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
  if (typeof value !== 'object' || value === null || path.length > 3) return;
  const isList = Array.isArray(value);
  if ((isList ? value : Object.keys(value)).length > LIMITS.batchItems) {
    const where = path.join('.').slice(0, ISSUE_LENGTH) || 'input';
    throw new LoreError('too_large', `${where}: has more than ${LIMITS.batchItems} entries.`, {
      hint: 'Nothing was stored. Send them in several calls.',
    });
  }
  for (const [key, child] of Object.entries(value)) refuseLongLists(child, [...path, key]);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const message = issue.message.replace(/^Invalid input: expected \w+, received undefined$/, 'is required');
  return `${issue.path.join('.') || 'input'}: ${message}`.slice(0, ISSUE_LENGTH);
}
