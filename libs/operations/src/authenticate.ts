import { LoreError } from '@lorepool/contract';
import { Access, loadActor, type Actor } from '@lorepool/policy';
import { sha256, type Db } from '@lorepool/store';

const admittedAt = new WeakMap<Access, number>();

export async function authenticate(db: Db, token: string | undefined): Promise<Access> {
  if (token === undefined) {
    throw new LoreError('unauthenticated', 'No token was sent.', {
      hint: 'Send the header "Authorization: Bearer TOKEN". `lorepool token issue` makes one.',
    });
  }
  return accessOf(await loadActor(db, 'hash', sha256(token)));
}

export function accessOf(actor: Actor | undefined): Access {
  if (actor === undefined) throw invalidToken();
  const { expiresAt } = actor.token;
  if (expiresAt !== null && expiresAt.getTime() <= Date.now()) {
    throw new LoreError('unauthenticated', `This token expired at ${expiresAt.toISOString()}.`, {
      hint: 'Issue a new one with `lorepool token issue`, or ask the admin.',
    });
  }
  const access = new Access(actor);
  admittedAt.set(access, performance.now());
  return access;
}

/** How long ago the request's token was found good. */
export function msSinceAdmitted(access: Access): number {
  return performance.now() - (admittedAt.get(access) ?? -Infinity);
}

export function invalidToken(): LoreError {
  return new LoreError('unauthenticated', 'This token is unknown or revoked, or its person is disabled.', {
    hint: 'Check that it was copied whole, or ask the admin for a new one.',
  });
}
