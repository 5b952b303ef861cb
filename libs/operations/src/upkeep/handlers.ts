import { daemonStatus } from './daemon-status';
import { deadLetterRetry } from './dead-letter-retry';

export const UPKEEP_HANDLERS = { daemon_status: daemonStatus, dead_letter_retry: deadLetterRetry };
