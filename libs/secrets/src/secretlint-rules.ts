import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Finding } from './finding';

// It would keep an entry for every rule and text for the life of the process.
secretLintProfiler.setEnabled(false);

const PREFIX = '@secretlint/secretlint-rule-';
const LEFT_OUT = [
  // It would let a text switch the masking off.
  'filter-comments',
  // These mask a whole URL and pass weak passwords; `extra-rules` masks just the password, and any.
  'basicauth',
  'database-connection-string',
];

const config = {
  rules: rules
    .filter((rule) => !LEFT_OUT.includes(rule.meta.id.slice(PREFIX.length)))
    .map((rule) => ({ id: rule.meta.id, rule })),
};

/** Its rules miss a token that touches an escaped line break, Markdown's emphasis or a Chinese character. */
const HIDES_A_BOUNDARY = /\\[nrt]|(?<![A-Za-z0-9])_|_(?![\w-])|[^\0-~]/g;

export async function findWithSecretlint(text: string): Promise<Finding[]> {
  const loosened = text.replace(HIDES_A_BOUNDARY, (found) => ' '.repeat(found.length));
  const findings = [...(await lint(text)), ...(loosened === text ? [] : await lint(loosened))];
  // Plain words behind a known prefix, as in "xoxb-style-token", are talk about a token.
  return findings.filter(({ start, end }) => /[^a-z-]/.test(text.slice(start, end)));
}

async function lint(text: string): Promise<Finding[]> {
  const { messages } = await lintSource({
    source: { content: text, filePath: 'memory.txt', ext: '.txt', contentType: 'text' },
    options: { config, noPhysicFilePath: true },
  });
  return messages.map(({ ruleId, range: [start, end], data }) => {
    // Some rules give the secret's length but their whole match's start, which would leave its tail.
    const [secret] = Object.values<unknown>(data ?? {});
    const shift = typeof secret === 'string' ? Math.max(0, text.indexOf(secret, start) - start) : 0;
    return { kind: ruleId.slice(PREFIX.length), start: start + shift, end: end + shift };
  });
}
