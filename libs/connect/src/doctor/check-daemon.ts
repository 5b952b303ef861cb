import { existsSync, statSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import {
  agentConnection,
  createClient,
  noAnswer,
  savedFile,
  sendRequest,
  type ClientOptions,
  type Connection,
} from '@lorepool/client';
import { LoreError, type Output } from '@lorepool/contract/light';
import { shown, type Places } from '../places';
import { fine, problem, problemFrom, warning, type Finding } from './finding';

const WAIT_MS = 10_000;
const WEEK_MS = 7 * 24 * 3600_000;
const NEW_INVITE = 'Ask for a new invite, and run its line.';

export interface Reach {
  findings: Finding[];
  connection?: Connection;
  /** If the daemon took the token. */
  me?: Output<'whoami'>;
}

/** With the token that editors use, which is never a login. */
export async function checkDaemon(places: Places): Promise<Reach> {
  let connection: Connection;
  try {
    connection = agentConnection();
  } catch (error) {
    return { findings: [problemFrom('token', error)] };
  }
  const { url, token, ca } = connection;
  const findings = checkSavedToken(places);
  try {
    const me = await createClient(url, token, { ca, news: false, signal: AbortSignal.timeout(WAIT_MS) })(
      'whoami',
      {},
    );
    return { findings: [await checkReadiness(connection), ...checkToken(me), ...findings], connection, me };
  } catch (error) {
    const isRefused = error instanceof LoreError && error.code === 'unauthenticated';
    const failure = isRefused
      ? problem('token', `${url} refuses it. ${error.message}`, NEW_INVITE)
      : problemFrom('daemon', error);
    return { findings: [failure, ...findings], connection };
  }
}

/** The parts that the daemon is waiting for. Rejects if it does not answer. */
export async function readinessOf({ url, ca, pinned }: ClientOptions & { url: string }): Promise<string[]> {
  const endpoint = new URL(`${url.replace(/\/+$/, '')}/readyz`);
  const options = { ca, pinned, signal: AbortSignal.timeout(WAIT_MS) };
  const response = await sendRequest(endpoint, { method: 'GET' }, options).catch((cause: unknown) => {
    throw noAnswer(endpoint, cause);
  });
  // A proxy may keep this route to itself.
  const parts = Object.entries({ ...((await json(response).catch(() => ({}))) as object) });
  return parts.filter(([part, ready]) => part !== 'ready' && ready === false).map(([part]) => part);
}

async function checkReadiness(connection: Connection): Promise<Finding> {
  const [{ url }, waiting] = [connection, await readinessOf(connection)];
  return waiting.length === 0
    ? fine('daemon', `${url} answers.`)
    : warning('daemon', `${url} is waiting for: ${waiting.join(', ')}.`, 'If that lasts, tell its admin.');
}

function checkToken({ user, token }: Output<'whoami'>): Finding[] {
  const findings = [
    fine('token', `${user}'s ${token.read_only ? 'read-only ' : ''}${token.kind} token is accepted.`),
  ];
  if (token.kind !== 'agent')
    findings.push(
      warning(
        'token',
        'With a personal token, an agent can approve proposals.',
        'Give editors an agent token.',
      ),
    );
  if (token.expires_at !== null && Date.parse(token.expires_at) - Date.now() < WEEK_MS)
    findings.push(warning('token', `It expires at ${token.expires_at}.`, NEW_INVITE));
  return findings;
}

function checkSavedToken(places: Places): Finding[] {
  const file = savedFile('agent');
  if (!existsSync(file)) {
    const message =
      'It is only in LOREPOOL_TOKEN, which an editor that is started from the desktop does not get.';
    return [warning('token', message, 'Run the line from your invite, which saves one.')];
  }
  const name = shown(places, file);
  const isExposed = !places.onWindows && (statSync(file).mode & 0o077) !== 0;
  return isExposed ? [problem('token', `Other users may read ${name}.`, `Run \`chmod 600 ${name}\`.`)] : [];
}
