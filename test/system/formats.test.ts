// Whatever a released format stored still opens, whole. Never make a fixture again to get these to pass.
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { contentsOf, filesOf, keptFormats, unpackFolder } from '../formats/fixture';
import { expectAnswersOf, scratchFolder, succeeds } from '../support/backups';
import { startDaemon } from '../support/daemon';

/** A migration that drops or rewrites a `table` or a `table.column` on purpose names it here. */
const REWRITTEN = ['deployment.id'];

async function expectRowsOf(format, data) {
  const { file } = await succeeds('backup', scratchFolder(), '--data', data);
  const [then, now] = await Promise.all([filesOf(format).archive, file].map(contentsOf));
  for (const [table, rows] of Object.entries(then.tables)) {
    if (REWRITTEN.includes(table)) continue;
    const columns = Object.keys(rows[0] ?? {}).filter((column) => !REWRITTEN.includes(`${table}.${column}`));
    const lineOf = (row) => JSON.stringify(columns.map((column) => row[column]));
    expect(now.tables[table]?.map(lineOf), table).toEqual(expect.arrayContaining(rows.map(lineOf)));
  }
  for (const [name, value] of Object.entries(then.header.sequences))
    expect(Number(now.header.sequences[name]), name).toBeGreaterThanOrEqual(Number(value));
}

test('format 1 is kept', () => expect(keptFormats()).toContain('1'));

describe.for(keptFormats())('format %s', (format) => {
  test('its backup restores with every row', async () => {
    const data = join(scratchFolder(), 'data');
    await succeeds('restore', filesOf(format).archive, '--data', data);
    await expectRowsOf(format, data);
  });

  // This is what fails on a PGlite that cannot read the folders of the one before.
  test('its data folder opens with every row, and the daemon answers as it did', async () => {
    const data = scratchFolder();
    await unpackFolder(format, data);
    await expectRowsOf(format, data);
    const daemon = await startDaemon(data, ['--embedder', 'minilm']);
    onTestFinished(() => daemon.stop());
    await expectAnswersOf(format, daemon);
  });
});
