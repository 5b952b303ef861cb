import { setImmediate } from 'node:timers/promises';
import { findWithExtraRules } from './extra-rules';
import { findWithSecretlint } from './secretlint-rules';

const LONG_TEXT = 1024;

export interface Masked<Value> {
  value: Value;
  /** The kinds of secret that were found. */
  masked: string[];
}

/** Masks every string in a JSON value. */
export async function maskSecrets<Value>(value: Value): Promise<Masked<Value>> {
  const kinds = new Set<string>();

  async function visit(part: unknown): Promise<unknown> {
    if (typeof part === 'string') return maskText(part, kinds);
    if (Array.isArray(part)) return Promise.all(part.map(visit));
    if (typeof part !== 'object' || part === null) return part;
    const entries = Object.entries(part).map(async ([key, child]) => [key, await visit(child)] as const);
    return Object.fromEntries(await Promise.all(entries));
  }

  return { value: (await visit(value)) as Value, masked: [...kinds].sort() };
}

/** For a file, in which what follows a secret of several lines must keep its line number. */
export function maskKeepingLines(text: string, kinds: Set<string>): Promise<string> {
  return maskText(text, kinds, true);
}

async function maskText(text: string, kinds: Set<string>, keepLines = false): Promise<string> {
  // A batch of long texts would otherwise hold the event loop for seconds.
  if (text.length > LONG_TEXT) await setImmediate();
  const findings = [...(await findWithSecretlint(text)), ...findWithExtraRules(text)];
  let result = '';
  let copiedTo = 0;
  for (const { kind, start, end } of findings.sort((one, other) => one.start - other.start)) {
    if (start >= copiedTo) {
      result += `${text.slice(copiedTo, start)}[masked:${kind}]`;
      kinds.add(kind);
    }
    if (keepLines) result += text.slice(Math.max(start, copiedTo), end).replace(/[^\n]+/g, '');
    copiedTo = Math.max(copiedTo, end);
  }
  return result + text.slice(copiedTo);
}
