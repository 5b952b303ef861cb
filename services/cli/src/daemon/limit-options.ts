import { DEFAULT_RATES } from '@lorepool/contract/light';
import { InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../options';

/** Node's timers hold no more than 24 days. */
const DAY_SECONDS = 86_400;

export const limitOptions = (): Option[] => [
  limit('--rate-limit <n>', 'calls a second for one person', 'LOREPOOL_RATE_LIMIT'),
  limit('--calls-at-once <n>', 'calls under way for one person', 'LOREPOOL_CALLS_AT_ONCE'),
  limit('--backlog-limit <n>', "one person's changes that may wait for a service", 'LOREPOOL_BACKLOG_LIMIT'),
  limit(
    '--stranger-limit <n>',
    'refusals a second for one address without a valid token',
    'LOREPOOL_STRANGER_LIMIT',
  ),
  limit(
    '--request-timeout <seconds>',
    'how long a request may take to arrive',
    'LOREPOOL_REQUEST_TIMEOUT',
    DAY_SECONDS,
  ),
];

function limit(flags: string, description: string, variable: string, most = Infinity): Option {
  const option = new Option(flags, description).env(variable).argParser((text) => {
    const value = wholeNumber(text);
    if (value === 0) throw new InvalidArgumentError('Give 1 or more. A large number lifts the limit.');
    if (value > most) throw new InvalidArgumentError(`Give ${most} at most.`);
    return value;
  });
  return option.default(DEFAULT_RATES[option.attributeName() as keyof typeof DEFAULT_RATES]);
}
