import type { Log, LogFields } from '@lorepool/contract/light';
import { pino } from 'pino';
import { logToStderr } from '../status-display';
import type { WatchingSettings } from './watching-options';

/** Of lines that their reader has not taken yet. Past this they are dropped, so that requests go on. */
const MOST_WAITING_BYTES = 8 * 1024 ** 2;
/** In the words of a library's error. */
const TOKEN = /\b(?:lore|join|signin)_[\w-]{16,}/g;
const CREDENTIALS_IN_URL = /(?<=:\/\/)[^\s/]+(?=@)/g;
const HIDDEN = '***';

export const logsAsJson = ({ logFormat }: WatchingSettings): boolean =>
  logFormat === undefined ? !process.stderr.isTTY : logFormat === 'json';

export function createLog(settings: WatchingSettings): Log {
  // A closed pipe or a full disk costs the line, and not the daemon.
  process.stderr.on('error', () => undefined);
  let dropped = 0;

  function write(json: string): void {
    if (process.stderr.writableLength > MOST_WAITING_BYTES) return void (dropped += 1);
    if (logsAsJson(settings)) process.stderr.write(json);
    else logToStderr(asText(JSON.parse(json) as LogFields));
  }

  const logger = pino(
    {
      level: settings.logLevel ?? 'info',
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      ...(!logsAsJson(settings) && { base: undefined }),
    },
    { write },
  );

  return (line, { level = 'warn', ...fields } = {}) => {
    if (dropped > 0 && process.stderr.writableLength === 0) {
      logger.error(`${dropped} lines were dropped, as the log was not being read.`);
      dropped = 0;
    }
    logger[level](fields, line.replace(TOKEN, HIDDEN).replace(CREDENTIALS_IN_URL, HIDDEN));
  };
}

function asText({ time, level, msg, ...fields }: LogFields): string {
  const clock = new Date(String(time)).toTimeString().slice(0, 'hh:mm:ss'.length);
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${String(value)}`);
  return [clock, String(level).padEnd('error'.length), msg, ...pairs].join(' ');
}
