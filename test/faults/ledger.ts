/** What the clients were told, and what has gone wrong so far. */
export class Ledger {
  /** By text, which is unique: `{ id, pool, scope, owner, status }`. `owner` is set on a private one. */
  memories = new Map();
  /** By text: `{ id, status }`. */
  proposals = new Map();
  /** The texts whose last vote, or whose write to the FULL pool, has been sent. */
  mayBeShared = new Set();
  /** How many commands with an idempotency key the database should hold. */
  keyedCommands = 0;
  /** The writes that have been sent and not answered, by the service that commits them. */
  inFlight = { pools: 0, approvals: 0 };
  counts = { acknowledged: 0, queued: 0, retried: 0, looks: 0 };
  violations = [];

  report(kind, detail) {
    if (!this.violations.some((known) => known.detail === detail)) this.violations.push({ kind, detail });
  }
}

/** Ends a scene, which cannot go on from here. */
export class Violation extends Error {
  constructor(kind, detail) {
    super(detail);
    this.kind = kind;
  }
}
