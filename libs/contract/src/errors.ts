const HTTP_STATUS = {
  invalid_json: 400,
  invalid_input: 400,
  pool_required: 400,
  unauthenticated: 401,
  forbidden: 403,
  host_not_allowed: 403,
  not_found: 404,
  already_exists: 409,
  idempotency_mismatch: 409,
  not_current: 409,
  key_in_use: 409,
  mixed_visibility: 409,
  already_shared: 409,
  proposal_closed: 409,
  conflict_closed: 409,
  invite_closed: 409,
  needs_confirmation: 409,
  last_owner: 409,
  last_admin: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
  // The daemon cannot start as it is configured, or a command cannot do its job.
  setup: 503,
} as const;

export type ErrorCode = keyof typeof HTTP_STATUS;

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  hint: string;
}

interface Details {
  hint: string;
  cause?: unknown;
  retryAfterSeconds?: number;
}

/** Programs branch on the code; people and agents act on the hint. */
export class LoreError extends Error {
  readonly code: ErrorCode;
  readonly hint: string;
  /** Travels as the Retry-After header. */
  readonly retryAfterSeconds: number | undefined;

  constructor(code: ErrorCode, message: string, details: Details) {
    super(message, { cause: details.cause });
    this.name = 'LoreError';
    this.code = code;
    this.hint = details.hint;
    this.retryAfterSeconds = details.retryAfterSeconds;
  }

  static fromBody({ code, message, hint }: ErrorBody, retryAfterSeconds?: number): LoreError {
    return new LoreError(code, message, { hint, retryAfterSeconds });
  }

  get httpStatus(): number {
    return HTTP_STATUS[this.code];
  }

  toBody(): ErrorBody {
    return { code: this.code, message: this.message, hint: this.hint };
  }
}

const WHERE_TO_LOOK = {
  pool: 'pool_list shows your pools. Only members read one, the admin too: member_add makes you one.',
  memory: 'Take the id from recall or memory_list.',
  proposal: 'Take the id from proposal_list.',
  conflict: 'Take the id from conflict_check.',
  command: 'Use the command_id of one of your own changes.',
  user: 'Check the name; the admin creates people with user_create.',
  commit:
    'It may be trivial, in a proposal, or not recorded yet: `lorepool commits record` fills in the log.',
  member: 'member_list shows the members of a pool.',
  token: 'Take the id from token_list.',
  batch: 'Take the id from import_list.',
  feedback: 'Take the id from feedback_list.',
  repository: 'An index is made with `lorepool index`.',
  invite: 'Take the id from invite_list.',
} as const;

/** One answer for what is missing and for what the caller may not read, so it names no id. */
export function notFound(what: keyof typeof WHERE_TO_LOOK): LoreError {
  return new LoreError('not_found', `No such ${what}.`, { hint: WHERE_TO_LOOK[what] });
}

/** The cause in a few words. Node reports a failed connection as an empty wrapper around the real error. */
export function describeError(error: unknown): string {
  if (error instanceof LoreError) return `${error.message} ${error.hint}`;
  if (error instanceof AggregateError) return describeError(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? describeError(error.cause) : error.message;
}

export function systemErrorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}
