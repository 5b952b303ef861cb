import { setImmediate } from 'node:timers/promises';
import { findWithExtraRules } from './extra-rules';
import { findWithSecretlint } from './secretlint-rules';

/** A batch would otherwise hold the event loop for seconds, and everybody else's calls with it. */
const PAUSE_AFTER_MS = 10;
let maskingMs = 0;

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
    if (typeof part !== 'object' || part === null) return part;
    // One after another: side by side, their pauses would all end in one turn of the event loop.
    const entries: [string, unknown][] = [];
    for (const [key, child] of Object.entries(part)) entries.push([key, await visit(child)]);
    return Array.isArray(part) ? entries.map(([, child]) => child) : Object.fromEntries(entries);
  }

  return { value: (await visit(value)) as Value, masked: [...kinds].sort() };
}

/** For a file, in which what follows a secret of several lines must keep its line number. */
export function maskKeepingLines(text: string, kinds: Set<string>): Promise<string> {
  return maskText(text, kinds, true);
}

async function maskText(text: string, kinds: Set<string>, keepLines = false): Promise<string> {
  if (maskingMs > PAUSE_AFTER_MS) {
    await setImmediate();
    maskingMs = 0;
  }
  const startedAt = performance.now();
  const findings = [...(await findWithSecretlint(text)), ...findWithExtraRules(text)];
  maskingMs += performance.now() - startedAt;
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
