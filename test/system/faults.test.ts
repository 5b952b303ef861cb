// The short form of `npm run faults`. The two runs mostly wait, so they run side by side.
import { describe, test } from 'vitest';
import { TOGETHER } from '../faults/deployment';
import { FAULTS } from '../faults/faults';
import { runSuite } from '../faults/suite';
import { findBinaries } from '../support/servers';

const binaries = findBinaries();

/** Every fourth write's job is missing from the outbox, as if it were not written with its change. */
const BREAK_OUTBOX = `
  create sequence writes;
  create function drop_job() returns trigger language plpgsql as
    $$ begin return case when nextval('writes') % 4 = 0 then null else new end; end $$;
  create trigger drop_job before insert on outbox for each row when (new.topic = 'commit') execute function drop_job()`;

describe.skipIf(binaries === undefined).concurrent('the fault suite', { timeout: 900_000 }, () => {
  test('finds nothing lost, doubled or shared unapproved after each quick kind of fault', async ({
    expect,
    signal,
  }) => {
    const kinds = FAULTS.filter(({ slow }) => !slow);
    const result = await runSuite({ binaries, signal, seed: 1, kinds, faults: kinds.length });
    expect(result.violations).toEqual([]);
    expect(result.struck.sort()).toEqual(kinds.map(({ name }) => name).sort());
    expect(result.retried).toBeGreaterThan(0);
  });

  test('reports the loss when the outbox is broken', async ({ expect, signal }) => {
    const kinds = FAULTS.filter(({ name }) => name === 'cut the connections to gateway');
    const tamper = (deployment) => deployment.query(BREAK_OUTBOX);
    const { violations } = await runSuite({
      binaries,
      signal,
      seed: 1,
      kinds,
      faults: 2,
      layout: TOGETHER,
      tamper,
    });
    expect(violations, JSON.stringify(violations)).toContainEqual({
      kind: 'lost',
      detail: expect.stringMatching(/acknowledged as queued/),
    });
  });
});
