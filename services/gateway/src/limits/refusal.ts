import { LoreError } from '@lorepool/contract';

/** The hint repeats the wait, because an MCP client shows its agent the body and not the headers. */
export function tooMany(message: string, retryAfterSeconds: number, advice: string): LoreError {
  return new LoreError('rate_limited', message, {
    hint: `Nothing was done. Try again in ${retryAfterSeconds} s. ${advice}`,
    retryAfterSeconds,
  });
}
