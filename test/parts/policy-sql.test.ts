import { MODES, ROLES, TOKEN_KINDS, VISIBILITIES } from '@lorepool/contract';
import { Access, ACTIONS } from '@lorepool/policy';
import fc from 'fast-check';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { ENGINES, servers } from '../support/stores';

const [POOLS, PEOPLE] = [
  ['p1', 'p2', 'p3'],
  ['me', 'other'],
];

/** Every value of every field that a rule may ask about. */
const SUBJECTS = {
  Pool: { id: POOLS },
  Memory: {
    poolId: POOLS,
    authorId: PEOPLE,
    visibility: VISIBILITIES,
    status: ['active', 'superseded', 'invalid', 'proposed', 'discarded', 'erased'],
  },
  Proposal: { poolId: POOLS, authorId: PEOPLE },
  Import: { poolId: POOLS, authorId: PEOPLE, visibility: VISIBILITIES },
  Conflict: { poolId: POOLS, privateTo: [...PEOPLE, null] },
  Feedback: { personId: PEOPLE, tokenKind: TOKEN_KINDS },
  Command: { poolId: POOLS, personId: PEOPLE },
  Person: { id: PEOPLE },
  Token: { id: ['mine', 'another'], personId: PEOPLE },
  Audit: {
    poolId: [...POOLS, null],
    area: ['administration', ...VISIBILITIES],
    actorId: PEOPLE,
    concernsId: [...PEOPLE, null],
  },
};

const rarely = fc.constantFrom(false, false, false, true);
const actor = fc.record({
  id: fc.constant('me'),
  isAdmin: rarely,
  token: fc.record({
    id: fc.constant('mine'),
    kind: fc.constantFrom(...TOKEN_KINDS),
    readOnly: rarely,
    poolIds: fc.option(fc.subarray(POOLS), { freq: 2 }),
  }),
  memberships: fc.uniqueArray(
    fc.record({
      poolId: fc.constantFrom(...POOLS),
      role: fc.constantFrom(...ROLES),
      mode: fc.constantFrom(...MODES),
      archived: rarely,
      selfApproves: fc.boolean(),
    }),
    { selector: ({ poolId }) => poolId },
  ),
});

function everyRow(fields) {
  const rows = Object.entries(fields).reduce(
    (partial, [field, values]) =>
      partial.flatMap((row) => values.map((value) => ({ ...row, [field]: value }))),
    [{}],
  );
  const columns = sql.join(Object.keys(fields).map((field) => sql.ref(field)));
  const values = sql.join(
    rows.map((row, n) => sql`(${sql.join([n, ...Object.values(row)].map((value) => sql.lit(value)))})`),
  );
  return { rows, table: sql`(values ${values}) as subject (n, ${columns})` };
}

for (const [engine, open] of Object.entries(ENGINES)) {
  test.skipIf(engine === 'Postgres' && servers === undefined)(
    `CASL and the SQL filter agree on ${engine}`,
    async () => {
      const { db, close } = await open();
      onTestFinished(close);
      const granted = new Set();

      await fc.assert(
        fc.asyncProperty(actor, async (someone) => {
          const access = new Access(someone);
          for (const [name, fields] of Object.entries(SUBJECTS)) {
            const { rows, table } = everyRow(fields);
            const filters = ACTIONS.map((action) => sql`(${access.filter(action, name, 'subject')}) is true`);
            const bySql =
              await sql`select array[${sql.join(filters)}] as allowed from ${table} order by n`.execute(db);
            const byCasl = rows.map((row) => ACTIONS.filter((action) => access.can(action, name, row)));
            expect(bySql.rows.map(({ allowed }) => ACTIONS.filter((_, n) => allowed[n]))).toEqual(byCasl);
            byCasl.flat().forEach((action) => granted.add(action));
          }
        }),
        { seed: 6, numRuns: 120 },
      );
      // They must not agree merely by refusing everything.
      expect(granted).toEqual(new Set(ACTIONS));
    },
  );
}
