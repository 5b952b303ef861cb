import { describeFault, LIMITS, LoreError, systemErrorCode, type Log } from '@lorepool/contract';
import { isConnectionFailure } from '@lorepool/store';
import { diskFullError, isDiskFull } from '@lorepool/store/disk';
import type { FastifyReply, FastifyRequest } from 'fastify';

export function refuser(log: Log): (thrown: unknown, request: FastifyRequest, reply: FastifyReply) => void {
  return (thrown, _request, reply) => {
    const error = toLoreError(thrown, log);
    if (error.httpStatus === 401) reply.header('www-authenticate', 'Bearer');
    if (error.retryAfterSeconds !== undefined) reply.header('retry-after', error.retryAfterSeconds);
    reply.code(error.httpStatus).send({ error: error.toBody() });
  };
}

/** Whatever was thrown, as the error that the caller gets over HTTP and MCP alike. */
export function toLoreError(error: unknown, log: Log): LoreError {
  if (error instanceof LoreError) return error;
  if (systemErrorCode(error) === 'FST_ERR_CTP_BODY_TOO_LARGE') {
    return new LoreError('too_large', `The request is larger than ${LIMITS.bodyBytes / 1024 ** 2} MB.`, {
      hint: 'Nothing was stored. Send fewer items in one call.',
    });
  }
  if (error instanceof Error && 'statusCode' in error && Number(error.statusCode) < 500) {
    return new LoreError('invalid_input', `The request is malformed: ${error.message}.`, {
      hint: 'POST a JSON object, with "Content-Type: application/json".',
    });
  }
  // Postgres's class for its own limits, such as on the size of an index's entry.
  if (systemErrorCode(error)?.startsWith('54')) {
    return new LoreError('too_large', 'A value in the request is too large for the database.', {
      hint: 'Shorten its longest name or path.',
    });
  }
  if (isDiskFull(error)) return diskFullError();
  if (isConnectionFailure(error)) {
    return new LoreError('unavailable', 'The database is not answering.', {
      hint: 'Try again shortly. With an idempotency_key, repeating a change is safe.',
    });
  }
  log(`A request failed: ${describeFault(error)}`, { level: 'error' });
  return new LoreError('internal', 'The daemon failed on this request.', {
    hint: "The daemon's log has the cause.",
  });
}
