export const LOG_LEVELS = ['debug', 'info', 'warn', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** Ids, names from a fixed set, and numbers. */
export type LogFields = Record<string, string | string[] | number | undefined>;

/** One line for the operator: a warning, unless it says otherwise. It never holds a memory's text or a token. */
export type Log = (line: string, fields?: LogFields & { level?: LogLevel }) => void;
