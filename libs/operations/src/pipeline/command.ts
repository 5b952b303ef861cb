import type { Input, OperationName } from '@lorepool/contract';
import type { Embedded } from '@lorepool/memories';
import type { Turn } from '@lorepool/models';
import type { Outcome, Route, Row } from '@lorepool/store';
import type { Context, Reader } from '../call';

export interface Acceptance {
  poolId: string;
  route: Route;
}

/** What `apply` works with. `db` is a transaction that holds the pool's lock, and `access` was read under it. */
export interface Work extends Reader {
  command: Row<'command'>;
  pool: Row<'pool'>;
  /** The input's `text`, embedded before the lock was taken. */
  passages: Embedded;
}

/** The fields that steer the call itself are not kept with the command. */
export type Stored<Name extends OperationName> = Name extends unknown
  ? Omit<Input<Name>, 'pool' | 'wait_ms' | 'idempotency_key'>
  : never;

export interface Command<Name extends OperationName> {
  /** In the gateway. It asks only the policy: state is for `apply`, so that a repeat finds its first outcome. */
  accept: (reader: Reader, input: Input<Name>) => Promise<Acceptance>;
  /** In its service. A LoreError that it throws is the command's refusal. */
  apply: (work: Work, input: Stored<Name>) => Promise<Outcome>;
}

/** A service's half of a command that has more to embed than one `text`. */
export interface Applier<Given, Prepared> {
  /** The slow part, before the pool's lock is taken. It changes nothing, as it may run twice. */
  prepare?: (context: Context, input: Given, command: Row<'command'>, turn: Turn) => Promise<Prepared>;
  apply: (work: Work, input: Given, prepared: Prepared) => Promise<Outcome>;
}
