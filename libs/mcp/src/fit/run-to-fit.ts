import { parseInput, type OperationName } from '@lorepool/contract';
import type { Fields, Run } from '../types';
import { briefChanges } from './brief-changes';
import { mainList } from './cut-lists';
import { READ_IN_PARTS, readMemory } from './read-memory';
import { entriesThatFit, shrink } from './shrink';
import { fits, noticesOf, withNotice } from './size';

/** Runs an operation, and makes its output small enough for every client. */
export async function runToFit(run: Run, name: OperationName, input: Fields): Promise<Fields> {
  if (READ_IN_PARTS.includes(name)) return readMemory(run, name, input);
  const output = await run(name, input);
  if (fits(output)) return output;
  if (name === 'context') return smallerContext(run, input, output);
  if ('next_cursor' in output) return shorterPage(run, name, input, output);
  const isBatch = name === 'remember_many' || name === 'observe';
  const losesEntries = entriesThatFit(output) < (mainList(output)?.entries.length ?? 0);
  return shrink(isBatch && losesEntries ? briefChanges(output) : output);
}

/** Only the list itself can make a cursor, so it is asked again for as many as fit. */
async function shorterPage(run: Run, name: OperationName, input: Fields, page: Fields): Promise<Fields> {
  const count = mainList(page)?.entries.length ?? 0;
  const fitting = entriesThatFit(page);
  if (fitting >= count) return shrink(page);
  const shorter = await runAgain(run, name, { ...input, limit: fitting }, page, PAGE_NOTICE);
  return shorterPage(run, name, input, shorter);
}

/** Its block holds whole items only, so it is made again and not cut. */
async function smallerContext(run: Run, input: Fields, output: Fields): Promise<Fields> {
  let budget = Math.min(parseInput('context', input).budget_tokens, Buffer.byteLength(String(output.text)));
  while (!fits(output) && budget > 1) {
    budget = Math.ceil(budget / 2);
    output = await runAgain(run, 'context', { ...input, budget_tokens: budget }, output, BUDGET_NOTICE);
  }
  return output;
}

const PAGE_NOTICE = '[truncated: this page is shorter than its limit, to fit. next_cursor leads to the rest]';
const BUDGET_NOTICE = '[truncated: the budget was lowered, to fit. left_out counts the rest]';

/** News is told once, so the notices of the run before are carried over. */
async function runAgain(
  run: Run,
  name: OperationName,
  input: Fields,
  before: Fields,
  why: string,
): Promise<Fields> {
  const output = withNotice(await run(name, input), why);
  return { ...output, notices: [...new Set([...noticesOf(before), ...noticesOf(output)])] };
}
