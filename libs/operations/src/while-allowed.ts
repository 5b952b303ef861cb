// A token is checked when its request arrives. A request that waits must also end when the token does.
import { contract, LoreError, type OperationName, type Output } from '@lorepool/contract';
import { Access, loadActor } from '@lorepool/policy';
import { invalidToken, msSinceAdmitted } from './authenticate';
import type { Call, Reader } from './call';
import { runOperation } from './run';

/** A quicker request counts as made before a revocation that it overlaps, and costs no second query. */
const FRESH_MS = 100;
const WATCH_MS = 1000;

/** The one way in, for HTTP and MCP alike. */
export async function runWhileAllowed<Name extends OperationName>(
  call: Call,
  name: Name,
  body: unknown,
): Promise<Output<Name>> {
  // The body may have been held back since the token was checked.
  await requireStillAllowed(call);
  // These never wait, and may end their own caller's access.
  if (contract[name].effect === 'administers') return runOperation(call, name, body);

  let stop = (): void => undefined;
  const result = await new Promise<Output<Name>>((resolve, reject) => {
    stop = watchAccess(call, reject);
    runOperation(call, name, body).then(resolve, reject);
  }).finally(() => stop());
  await requireStillAllowed(call);
  return result;
}

/** Calls `onEnd` once the token, its person or one of their memberships has ended. Returns what stops it. */
function watchAccess(reader: Reader, onEnd: (refusal: LoreError) => void): () => void {
  let isLooking = false;
  const timer = setInterval(() => {
    // Once the line for the database is over a second long, these looks alone would lengthen it without end.
    if (isLooking) return;
    isLooking = true;
    // An outage of the database is no revocation.
    void findRefusal(reader)
      .then(
        (refusal) => refusal && onEnd(refusal),
        () => undefined,
      )
      .finally(() => (isLooking = false));
  }, WATCH_MS).unref();
  return () => clearInterval(timer);
}

async function requireStillAllowed(reader: Reader): Promise<void> {
  const refusal = msSinceAdmitted(reader.access) < FRESH_MS ? undefined : await findRefusal(reader);
  if (refusal) throw refusal;
}

async function findRefusal({ db, access }: Reader): Promise<LoreError | undefined> {
  const before = access.actor;
  const actor = await loadActor(db, 'id', before.token.id);
  if (actor === undefined) return invalidToken();
  const current = new Access(actor);
  const hasLostPool = before.memberships.some(
    ({ poolId: id }) => access.can('read', 'Pool', { id }) && !current.can('read', 'Pool', { id }),
  );
  const hasLostPowers = access.can('inspect', 'Person') && !current.can('inspect', 'Person');
  if (!hasLostPool && !hasLostPowers) return undefined;
  return new LoreError('forbidden', 'Some of your access ended while this request was under way.', {
    hint: 'whoami shows what is left. A change may have been made all the same.',
  });
}
