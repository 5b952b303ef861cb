import { LOG_LEVELS, type LogLevel } from '@lorepool/contract/light';
import { InvalidArgumentError, Option } from 'commander';
import { choiceOption, wholeNumber } from '../options';

const LOG_FORMATS = ['json', 'text'] as const;
/** The shortest is what a stop keeps for its last steps. */
export const DRAIN_SECONDS = { shortest: 5, usual: 30, longest: 3600 };

export interface WatchingSettings {
  logFormat?: (typeof LOG_FORMATS)[number];
  logLevel?: LogLevel;
  metricsTokenFile?: string;
  drainSeconds?: number;
  drainDelaySeconds?: number;
}

export const watchingOptions = (): Option[] => [
  choiceOption('--log-format <format>', 'of standard error; text at a terminal, else json', LOG_FORMATS),
  choiceOption(
    '--log-level <level>',
    'warn leaves out the line for each request and job',
    LOG_LEVELS,
  ).default('info'),
  new Option('--metrics-token-file <file>', 'holds the bearer token that reads /metrics from anywhere'),
  new Option('--drain-seconds <n>', 'the longest time from SIGTERM to the exit')
    .default(DRAIN_SECONDS.usual)
    .argParser(drainSeconds),
  new Option(
    '--drain-delay-seconds <n>',
    'of those, how long it still takes requests, until a load balancer has noticed',
  )
    .default(0)
    .argParser(wholeNumber),
];

function drainSeconds(value: string): number {
  const [seconds, { shortest, longest }] = [wholeNumber(value), DRAIN_SECONDS];
  if (shortest <= seconds && seconds <= longest) return seconds;
  throw new InvalidArgumentError(`Give ${shortest} to ${longest}.`);
}
