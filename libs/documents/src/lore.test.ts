import fc from 'fast-check';
import { expect, test } from 'vitest';
import { loreOf } from './lore';
import { readDocument } from './read-document';

const read = (text, path = 'adr/0002-queue.md') => loreOf([{ path, text }])[0].lore;
const record = (body, status = 'Accepted') => `# 2. Queue\n\n## Status\n\n${status}\n\n${body}\n`;
const rejectedIn = (text, path) =>
  read(text, path).flatMap(({ rejected, text }) =>
    rejected ? text.replace(/^Rejected option for "[^"]*": /, '') : [],
  );
const OPTIONS = '## Considered Options\n\n* NATS\n* NATS with JetStream\n* Kafka\n\n';

test.each([
  [
    'a quoted choice',
    `${OPTIONS}## Decision Outcome\n\nChosen option: "NATS with JetStream", because Kafka is heavy.`,
    ['NATS', 'Kafka'],
  ],
  [
    'a choice in prose',
    '## Options\n\n- Kafka: proven\n- NATS: small\n\n## Decision\n\nWe use NATS rather than Kafka.',
    ['Kafka: proven'],
  ],
  [
    'a choice by number',
    '## Option 1: Kafka\n\nIt is heavy.\n\n## Option 2: NATS\n\nIt is small.\n\n## Decision\n\nWe chose option 2.',
    ['Option 1: Kafka\nIt is heavy.'],
  ],
  [
    'a marked choice',
    '## Options\n\n- Kafka\n- NATS (chosen)\n\n## Decision\n\nWe take the smaller one.',
    ['Kafka'],
  ],
  ['an unclear choice', `${OPTIONS}## Decision\n\nWe take the smallest one.`, []],
  [
    'reasons further down',
    '## Options\n\n* Kafka\n* NATS\n\n## Decision\n\nWe use NATS.\n\n## Pros and Cons of the Options\n\n### Kafka\n\n* Bad, because it is heavy',
    ['Kafka\n- Bad, because it is heavy'],
  ],
  [
    'alternatives in a table',
    '## Decision\n\nWe use NATS.\n\n## Alternatives considered\n\n| Option | Why not |\n|-|-|\n| Kafka | heavy |',
    ['Option: Kafka; Why not: heavy'],
  ],
  [
    'alternatives in prose',
    '## Decision\n\nWe use NATS.\n\n## Rejected alternatives\n\nKafka needs a JVM.',
    ['Kafka needs a JVM.'],
  ],
  [
    'alternatives that list the winner',
    '## Decision\n\nWe use NATS.\n\n## Alternatives\n\n- NATS\n- Kafka',
    ['Kafka'],
  ],
  [
    'a label',
    '## Decision\n\nWe use NATS.\n\nRejected: Kafka, as it needs a JVM.',
    ['Kafka, as it needs a JVM.'],
  ],
])('%s', (_name, body, losers) => {
  expect(rejectedIn(record(body))).toEqual(losers);
});

test("a manual's alternatives are not rejected, but what a team says it tried is", () => {
  expect(rejectedIn('# Install\n\n## Alternatives\n\n- Use Homebrew', 'README.md')).toEqual([]);
  expect(rejectedIn('# Cache\n\n## What we tried\n\n- Redis: too dear', 'notes.md')).toEqual([
    'Redis: too dear',
  ]);
});

test('all of a rejected record is rejected, with its reason', () => {
  const lore = read(
    record(
      '## Context\n\nJobs pile up.\n\n## Decision\n\nWe use Kafka.',
      'Rejected, because nobody can run it.',
    ),
  );
  expect(lore).toMatchObject([
    { rejected: true, text: 'Rejected proposal: Queue\nRejected, because nobody can run it.\nWe use Kafka.' },
    { rejected: true, kind: 'background', text: 'Jobs pile up.' },
  ]);
});

test.each(['Superseded by ADR-0003', 'Superceded by [3. Bus](0003-bus.md)'])(
  '"%s" leads to the decision that follows',
  (status) => {
    const [old] = loreOf([
      { path: 'adr/0002-queue.md', text: record('## Decision\n\nWe use Kafka.', status) },
      { path: 'adr/0003-bus.md', text: '# 3. Bus\n\nSome words come first.\n\n## Decision\n\nWe use NATS.' },
    ]);
    expect(old.lore).toMatchObject([
      { text: 'We use Kafka.', superseded: { by: { path: 'adr/0003-bus.md', line: 7 } } },
    ]);
  },
);

test('whatever the document, what may be judged is exactly what a scan reads', () => {
  const parts = fc.constantFrom(
    ...[
      '# 2. Queue',
      '## Context',
      '## Decision',
      '## Consequences',
      '### Option 1: Kafka',
      '## Alternatives',
      '## Options',
    ],
    ...[
      'Status: accepted',
      'Status: rejected',
      'Status: superseded by 3',
      'We must use NATS.',
      '- Kafka is heavy',
      'Rejected:',
      '| a | b |\n|-|-|\n| c | d |',
      '```\nx\n```',
    ],
  );
  fc.assert(
    fc.property(
      fc.array(parts, { maxLength: 12 }),
      fc.constantFrom('adr/0002-a.md', 'AGENTS.md'),
      (blocks, path) => {
        const text = blocks.join('\n\n');
        const claims = read(text, path).filter(
          ({ kind, rejected, superseded }) => kind !== 'background' && !rejected && !superseded,
        );
        expect(claims.map((claim) => claim.text).sort()).toEqual(
          readDocument(path, text)
            .entries.map((entry) => entry.text)
            .sort(),
        );
      },
    ),
    { seed: 7, numRuns: 300 },
  );
});
