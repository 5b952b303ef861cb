import { LoreError, type Memory, type OperationName } from '@lorepool/contract';
import type { Fields, Run } from '../types';
import { cutLists } from './cut-lists';
import { cutTexts, marker, SHORTEST_CUT, wholeCharacter } from './cut-texts';
import { fits, largestFitting } from './size';

/** The text gets at least this much room, whatever else the memory holds. */
const LEAST_PART = 1000;
const DETAILS_SHOWN = 10;

/** No address in a source is longer. */
const LONGEST_DETAIL = 2000;

/** These give a long text in parts. */
export const READ_IN_PARTS: OperationName[] = ['memory_get', 'resolve_citation'];

export async function readMemory(
  run: Run,
  name: OperationName,
  { offset: given, ...input }: Fields,
): Promise<Fields> {
  const offset = given ?? 0;
  if (typeof offset !== 'number' || !Number.isInteger(offset) || offset < 0)
    throw badOffset('must be a whole number');
  const output = await run(name, input);
  const { id, text } = output.memory as Memory;
  if (offset >= text.length)
    throw badOffset(`is past the end of the text, which has ${text.length} characters`);

  const start = wholeCharacter(text, offset);
  const part = (frame: Fields, length: number): Fields => {
    const end = wholeCharacter(text, start + length);
    const isLast = end >= text.length;
    const memory = {
      ...(frame.memory as Memory),
      text: text.slice(start, end) + (isLast ? '' : marker(id, end)),
    };
    return { ...frame, memory, ...(!isLast && { next_offset: end }) };
  };
  if (fits(part(output, text.length))) return part(output, text.length);
  const frame =
    [output, cutTexts(output, LONGEST_DETAIL)].find((frame) => fits(part(frame, LEAST_PART))) ??
    cutLists(cutTexts(output, SHORTEST_CUT), DETAILS_SHOWN);
  return part(frame, largestFitting(SHORTEST_CUT, text.length, (n) => part(frame, n)) ?? SHORTEST_CUT);
}

function badOffset(fault: string): LoreError {
  return new LoreError('invalid_input', `offset: ${fault}.`, {
    hint: 'Take it from the marker or the next_offset of the part before, or leave it out to start again.',
  });
}
