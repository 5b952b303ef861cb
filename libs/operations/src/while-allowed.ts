// A token is checked when its request arrives. A request that waits must also end when the token does.
import { contract, LoreError, parseInput, type OperationName, type Output } from '@lorepool/contract';
import { Access, loadActor } from '@lorepool/policy';
import { sql } from 'kysely';
import { accessOf, invalidToken, msSinceAdmitted } from './authenticate';
import type { Call, Reader } from './call';
import { runOperation } from './run';

/** A quicker request counts as made before a revocation that it overlaps, and costs no second query. */
const FRESH_MS = 100;
const WATCH_MS = 1000;
const OWNED_TABLES = ['memory', 'proposal', 'conflict', 'command', 'import_batch'];

interface Request extends Reader {
  name: OperationName;
  body: unknown;
}

/** The one way in, for HTTP and MCP alike. */
export async function runWhileAllowed<Name extends OperationName>(
  admitted: Call,
  name: Name,
  body: unknown,
): Promise<Output<Name>> {
  // The body may have been held back since the token was checked.
  const call = msSinceAdmitted(admitted.access) < FRESH_MS ? admitted : await readAgain(admitted);
  // These never wait, and may end their own caller's access.
  if (contract[name].effect === 'administers') return runOperation(call, name, body);

  const request = { ...call, name, body };
  let stop = (): void => undefined;
  const result = await new Promise<Output<Name>>((resolve, reject) => {
    stop = watchAccess(request, reject);
    runOperation(call, name, body).then(resolve, reject);
  }).finally(() => stop());
  await requireStillAllowed(request);
  return result;
}

/** The token keeps its narrowing, which for OAuth is more than its row says. */
async function readAgain(call: Call): Promise<Call> {
  const { token } = call.access.actor;
  const actor = await loadActor(call.db, 'id', token.id);
  return { ...call, access: accessOf(actor && { ...actor, token }) };
}

/** Calls `onEnd` once the token, its person or a membership that it needs has ended. Returns what stops it. */
function watchAccess(request: Request, onEnd: (refusal: LoreError) => void): () => void {
  let isLooking = false;
  const timer = setInterval(() => {
    // Once the line for the database is over a second long, these looks alone would lengthen it without end.
    if (isLooking) return;
    isLooking = true;
    // An outage of the database is no revocation.
    void findRefusal(request)
      .then(
        (refusal) => refusal && onEnd(refusal),
        () => undefined,
      )
      .finally(() => (isLooking = false));
  }, WATCH_MS).unref();
  return () => clearInterval(timer);
}

async function requireStillAllowed(request: Request): Promise<void> {
  const refusal = msSinceAdmitted(request.access) < FRESH_MS ? undefined : await findRefusal(request);
  if (refusal) throw refusal;
}

async function findRefusal(request: Request): Promise<LoreError | undefined> {
  const { db, access } = request;
  const before = access.actor;
  const actor = await loadActor(db, 'id', before.token.id);
  if (actor === undefined) return invalidToken();
  const current = new Access(actor);
  const lost = before.memberships
    .map(({ poolId }) => poolId)
    .filter((id) => access.can('read', 'Pool', { id }) && !current.can('read', 'Pool', { id }));
  const hasLostPool = lost.length > 0 && (await concernsAny(request, lost));
  const hasLostPowers = access.can('inspect', 'Person') && !current.can('inspect', 'Person');
  if (!hasLostPool && !hasLostPowers) return undefined;
  return new LoreError('forbidden', 'Some of your access ended while this request was under way.', {
    hint: 'whoami shows what is left. A change may have been made all the same.',
  });
}

/** By the pools that it names or the pool of its id. Where it leaves the pool open, it may be any. */
async function concernsAny({ db, name, body }: Request, poolIds: string[]): Promise<boolean> {
  const {
    pool,
    also = [],
    id = '',
  } = parseInput(name, body) as { pool?: string; also?: string[]; id?: string };
  if ('pool' in contract[name].input.shape && pool === undefined) return true;
  const owners = OWNED_TABLES.map((table) => sql`select pool_id from ${sql.table(table)} where id = ${id}`);
  const { rows } = await sql`
    select from pool where id = any(${poolIds}) and (
      lower(name) in (select lower(named) from unnest(${[pool ?? '', ...also]}::text[]) named)
      or id in (${sql.join(owners, sql` union all `)}))`.execute(db);
  return rows.length > 0;
}
