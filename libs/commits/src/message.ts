/** Lines that sign, route or number a commit. `Fixes: #12` and `BREAKING CHANGE: …` say something, and stay. */
const BOOKKEEPING = [
  /^(?:[a-z]+(?:-[a-z]+)*-(?:by|id|on|to|with|revid|position)|b?cc|reviewers?|subscribers|differential revision): /i,
  /^\(cherry picked from commit [0-9a-f]+\)$/,
  /^\W*(?:generated|made|created) (?:with|by) \[[^\]]+\]\(\S+\)$/i,
];

export interface Message {
  subject: string;
  body: string;
}

export function parseMessage(raw: string): Message {
  const [subject = '', ...rest] = raw.trim().split(/\r\n?|\n/);
  // Anywhere in the body, as a squash leaves them after each of its parts.
  const lines = rest
    .map((line) => line.trimEnd())
    .filter((line) => !BOOKKEEPING.some((form) => form.test(line)));
  return {
    subject: subject.trim(),
    body: lines
      .join('\n')
      .replace(/\n{3,}/g, '\n\n')
      .replace(/^\n+/, '')
      .trimEnd(),
  };
}

export function textOf({ subject, body }: Message): string {
  return body === '' ? subject : `${subject}\n\n${body}`;
}
