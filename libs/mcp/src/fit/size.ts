import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Fields } from '../types';

/** Gemini CLI cuts at 40,000 characters and Claude Code at 25,000 tokens. The rest is for the envelope. */
export const MOST_CHARACTERS = 39_000;
const MOST_TOKENS = 24_000;

/** Some clients show the model only the text and others only the structure, so both say everything. */
export function resultOf(output: Fields): CallToolResult {
  const text = JSON.stringify(output);
  return { content: [{ type: 'text', text }], structuredContent: JSON.parse(text) as Fields };
}

/** Both copies count, as some clients pass on both. */
export function fits(output: Fields): boolean {
  const text = JSON.stringify(output);
  if (2 * text.length > MOST_CHARACTERS) return false;
  const both = text + JSON.stringify(text);
  if (both.length > MOST_CHARACTERS) return false;
  return Buffer.byteLength(both) <= MOST_TOKENS || mostTokens(both) <= MOST_TOKENS;
}

/** No tokenizer spends more than a token on a byte, as on rare scripts, or much over half on lower-case letters. */
function mostTokens(text: string): number {
  return Buffer.byteLength(text) - (text.match(/[a-z ]/g)?.length ?? 0) / 2;
}

/** The largest number from `least` to `most` whose output fits. */
export function largestFitting(least: number, most: number, make: (n: number) => Fields): number | undefined {
  if (!fits(make(least))) return undefined;
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (fits(make(middle))) least = middle;
    else most = middle - 1;
  }
  return least;
}

export function withNotice(output: Fields, notice: string): Fields {
  return { ...output, notices: [...noticesOf(output), notice] };
}

export function noticesOf(output: Fields): string[] {
  return (output.notices ?? []) as string[];
}
