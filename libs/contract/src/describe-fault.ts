import { LoreError, systemErrorCode } from './errors';

const SQLSTATE = /^[\dA-Z]{5}$/;
/** The SQLSTATEs whose messages quote only the names of tables, columns, constraints and users. */
const QUOTES_NAMES = /^(?:08|2[358]|3D|40|42(?:501|703|883|P01)|5[3578])/;
/** Postgres, V8, Node and zod all put a value after one of these. */
const START_OF_VALUE = /["'`“«„:=[{(/\n].*/s;
/** Built at a failure from whatever was at hand, or by V8 with no quotes. */
const SAYS_ANYTHING = /^(?:P0|SyntaxError)/;
const LONGEST_WORDS = 200;
const FRAMES = 3;

/** Like `describeError`, for a log or a table, where the error may have met users' text: it repeats no value. */
export function describeFault(error: unknown): string {
  if (!(error instanceof Error)) return `a thrown ${typeof error}`;
  if (error instanceof LoreError) return `${wordsOf(error)} (${error.code})`;
  const inner: unknown = error instanceof AggregateError ? error.errors[0] : error.cause;
  if (inner instanceof Error) return describeFault(inner);

  const code = systemErrorCode(error) ?? '';
  if ('syscall' in error) return `${String(error.syscall)} ${code}`;
  if (SQLSTATE.test(code)) {
    const words = QUOTES_NAMES.test(code) ? error.message : SAYS_ANYTHING.test(code) ? '' : wordsOf(error);
    return `${words || 'the database refused it'} (SQLSTATE ${code})`;
  }
  if (error.name === 'Error') return wordsOf(error) || `Error${placeOf(error)}`;
  const words = SAYS_ANYTHING.test(error.name) ? '' : wordsOf(error);
  return `${error.name}${words && `: ${words}`}${placeOf(error)}`;
}

function wordsOf({ message }: Error): string {
  return message.slice(0, LONGEST_WORDS).replace(START_OF_VALUE, '').trim();
}

/** Where it was thrown. A message can look like a frame, so only what follows the message is read. */
function placeOf({ stack = '', message }: Error): string {
  const start = stack.indexOf(message);
  const frames = start < 0 ? null : stack.slice(start + message.length).match(/(?<=^ {4}at ).+/gm);
  if (frames === null) return '';
  const withoutFolders = frames.slice(0, FRAMES).map((frame) => frame.replace(/[^ (]*\//, ''));
  return ` at ${withoutFolders.join(' < ')}`;
}
