// npm run generate [-- --allow-breaks] [--fixture FORMAT]
// Writes the reference and the snapshots from the source and, if asked, a storage format's fixture.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { referencePages } from './reference';
import { breaksOfSnapshots, snapshots } from './snapshots';

const { values } = parseArgs({
  options: { 'allow-breaks': { type: 'boolean' }, fixture: { type: 'string' } },
});

function run(script: string, ...args: string[]): void {
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', script, ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

const breaks = breaksOfSnapshots();
for (const problem of breaks) console.error(`Breaks a promise: ${problem}.`);
if (breaks.length > 0 && !values['allow-breaks']) {
  console.error(
    'Nothing was written. Keep the old form working or, if it was never released, add --allow-breaks.',
  );
  process.exit(1);
}

for (const [file, text] of Object.entries({ ...referencePages(), ...snapshots() })) {
  writeFileSync(file, text);
  console.log(`Wrote ${file}.`);
}

if (values.fixture !== undefined) {
  run('tools/build.ts');
  run('test/formats/make-fixture.ts', values.fixture);
}
