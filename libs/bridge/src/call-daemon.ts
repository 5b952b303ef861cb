import { agentConnection, createClient } from '@lorepool/client';
import { contract, LIMITS, LoreError, type OperationName } from '@lorepool/contract';
import type { Fields } from '@lorepool/mcp';
import { untilSilent } from './health';

/** Codex and the SDK's client give up after 60 s, and then name no cause. */
const DEADLINE_MS = 55_000;
const COMMIT_MS = LIMITS.answerMs + 5000;
/** Outlasts a burst. Of a longer wait the agent is told, as it has other things to do. */
const PATIENCE_MS = 10_000;

export async function callDaemon(
  name: OperationName,
  input: Fields,
  cancelled: AbortSignal,
): Promise<Fields> {
  const connection = agentConnection();
  const { url, token, ca } = connection;
  const over = new AbortController();
  const signal = AbortSignal.any([cancelled, over.signal]);
  const waitMs = typeof input.wait_ms === 'number' ? Math.min(input.wait_ms, LIMITS.waitMs) : 0;
  const news = process.env.LOREPOOL_NEWS !== 'off';
  try {
    return await Promise.race([
      createClient(url, token, { ca, signal, news, patienceMs: PATIENCE_MS })(name, input),
      untilSilent(connection, Math.max(DEADLINE_MS, COMMIT_MS + waitMs), signal).then(() => {
        throw noAnswer(url, name);
      }),
    ]);
  } finally {
    over.abort();
  }
}

function noAnswer(url: string, name: OperationName): LoreError {
  const outcome =
    contract[name].effect === 'reads' ? '' : ' The change may still be made, so recall before you repeat it.';
  return new LoreError('unavailable', `The daemon at ${new URL(url).origin} is not answering.`, {
    hint: `Check the network, and that \`lorepool serve\` runs there; \`lorepool doctor\` says more.${outcome}`,
  });
}
