// A connection that a firewall or a failover has cut without a word would wait for its answer for ever.
// A time limit on queries would also end the slow ones, so the server is asked whether it is still at work.
import assert from 'node:assert';
import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const SILENCE_MS = 5000;
const PROBE_MS = 10_000;
/** An answer that left the server just before the probe gets this long to arrive. */
const GRACE_MS = 1000;
const TOO_MANY_CONNECTIONS = '53300';

/** What the client's types leave out. */
interface ClientState {
  readyForQuery: boolean;
  processID: number;
}

/** `backendId` is what the server calls this connection. Behind a pooler it differs from the client's. */
export function endWhenSilent(client: pg.Client, backendId: number, config: pg.ClientConfig): void {
  const state = client as unknown as ClientState;
  const socket = socketOf(client);
  const traffic = (): number => socket.bytesRead + socket.bytesWritten;

  async function check(): Promise<void> {
    const before = traffic();
    const working = await isWorking(config, backendId === state.processID ? backendId : undefined);
    await sleep(GRACE_MS, undefined, { ref: false });
    if (socket.destroyed || traffic() !== before) return;
    if (working) socket.setTimeout(SILENCE_MS);
    else socket.destroy(new Error('Connection terminated, as Postgres stopped answering on it'));
  }

  socket.setTimeout(SILENCE_MS).on('timeout', () => {
    if (!state.readyForQuery) void check();
  });
}

function socketOf({ connection: { stream } }: pg.Client): Socket {
  assert(stream instanceof Socket);
  return stream;
}

/** Without an id, it is enough that the server answers. */
async function isWorking(config: pg.ClientConfig, backendId: number | undefined): Promise<boolean> {
  const probe = new pg.Client({ ...config, connectionTimeoutMillis: PROBE_MS, query_timeout: PROBE_MS });
  probe.on('error', () => undefined);
  try {
    await probe.connect();
    const { rowCount } = await probe.query(
      `select from pg_stat_activity
       where pid = $1 and state not like 'idle%' and wait_event is distinct from 'ClientRead'`,
      [backendId ?? 0],
    );
    return backendId === undefined || rowCount === 1;
  } catch (error) {
    return error instanceof pg.DatabaseError && error.code === TOO_MANY_CONNECTIONS;
  } finally {
    void probe.end();
  }
}
